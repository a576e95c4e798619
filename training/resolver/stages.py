"""The resolver's stages: a first student, a larger teacher, and the pruned student."""

import random
from functools import partial
from pathlib import Path

from caching import cached
from parser.fit import Recipe
from parser.inputs import Batcher
from parser.network import Encoder
from parser.prune import prune
from parser.treebank import Labels

from . import corpora, it_classifier
from .batches import Builder, GenderSwap, groups
from .examples import Example, analyse, examples
from .fit import export, fit
from .network import Resolver
from .teaching import teach

ENCODER = "intfloat/e5-small-v2"
RANKER = Recipe("ranker", ENCODER, 0, 5, 0, 700)
# Later epochs of this schedule only make it overconfident.
FIRST = Recipe("resolver", ENCODER, 10, 6, 1.6e-4, 700, frozen_layers=2, stop=3)
TEACHER = Recipe("resolver-teacher", "FacebookAI/roberta-base", 12, 1, 7e-5, 600, frozen_layers=5)
STUDENT = Recipe("resolver-student", ENCODER, FIRST.layers, 3, 1.3e-4, 700)
UNITS, HEADS = 768, 8
PRUNING_EXAMPLES = 120


def _examples(data: Path, program: Path, work: Path, part: str) -> list[Example]:
    def texts() -> list[corpora.Text]:
        if part == "unlabelled":
            return corpora.unlabelled(data)
        own = corpora.gum(data, part) + corpora.litbank(data, part)
        if part == "dev":
            return own + list(corpora.gap(data, "validation").values())
        return own + corpora.craft(data) + corpora.gap_and_labelled(data) + corpora.written()

    documents = cached(work / f"resolver-{part}.pickle", lambda: analyse(texts(), program))
    return [own for document in documents for own in examples(document)]


def _with_ranker_of(student: Resolver) -> Resolver:
    """A teacher that need not learn the features again."""
    teacher = Resolver(Encoder(TEACHER.encoder, TEACHER.layers))
    known = student.state_dict().items()
    ranker = {name: own for name, own in known if not name.startswith(("encoder.", "words."))}
    teacher.load_state_dict(ranker, strict=False)
    return teacher


def train(data: Path, program: Path, work: Path, models: Path) -> None:
    def builder(encoder: str) -> Builder:
        batcher = Batcher(encoder, Labels([], [], []))
        return Builder(batcher, GenderSwap(models / "first-names.tsv", batcher))

    training, development = (_examples(data, program, work, part) for part in ("train", "dev"))
    (models / "it-weights.tsv").write_text(it_classifier.fit(training), newline="\n")
    small, large = builder(ENCODER), builder(TEACHER.encoder)
    # The baseline that the encoder must beat. It takes two minutes, and is not shipped.
    fit(RANKER, small, training, development, work)
    student = fit(FIRST, small, training, development, work)

    def taught() -> list[Example]:
        teacher = fit(TEACHER, large, training, development, work, _with_ranker_of(student))
        everything = training + _examples(data, program, work, "unlabelled")
        teach(teacher, large, everything)
        return everything

    training = cached(work / "resolver-taught.pickle", taught)
    assert student.encoder
    sample = groups(random.Random(0).sample(training, PRUNING_EXAMPLES), 1000, random.Random(0))
    prune(
        student.encoder,
        UNITS,
        HEADS,
        [partial(student.forward, small.batch(own)) for own in sample],
    )
    student = fit(STUDENT, small, training, development, work, student)
    export(student, small, development, models / "resolver.safetensors")
