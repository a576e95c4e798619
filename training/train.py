"""Rebuilds every embedded model and table, in order. Run it again to resume."""

import argparse
import pickle
import random
import subprocess
from pathlib import Path

import tables
from parser import silver, treebank
from parser.export import export
from parser.fit import Recipe, fit
from parser.inputs import Batcher
from parser.treebank import Labels, Sentence
from resolver import corpora, it_classifier
from resolver import fit as resolving
from resolver.batches import Builder, GenderSwap
from resolver.examples import Example, analyse, examples

ROOT = Path(__file__).resolve().parent.parent
BUILD_INPUTS = ["cargo", "build", "--release", "-p", "plainly-anaphora", "--example", "inputs"]
TREEBANKS = ["ewt", "gum-open"]
TEACHER = Recipe("teacher", "FacebookAI/roberta-base", 12, 3, 8e-5, 700)
GOLD = Recipe("gold", "intfloat/e5-small-v2", 6, 8, 2e-4, 500)
DISTILLED = Recipe("distilled", GOLD.encoder, GOLD.layers, 6, 1.6e-4, 700)
# The share of the teacher's sentences that each epoch draws.
SILVER_SHARE = 0.5
RANKER = Recipe("ranker", GOLD.encoder, 0, 5, 0, 700)
RESOLVER = Recipe("resolver", GOLD.encoder, 10, 6, 1.6e-4, 700)
# Later epochs of that schedule only make it overconfident.
RESOLVER_EPOCHS = 3
FINAL = Recipe("resolver-final", GOLD.encoder, RESOLVER.layers, 1, 8e-5, 700)
# The share of the earlier examples that the last stage sees again.
REPLAY_SHARE = 0.6


def train_parser(data: Path, plainly: Path, work: Path, models: Path) -> None:
    def split(name: str, part: str) -> list[Sentence]:
        return treebank.read(data / "treebanks" / f"{name}-{part}.conllu.gz")

    gold = [sentence for name in TREEBANKS for sentence in split(name, "train")]
    development = {name: split(name, "dev") for name in TREEBANKS}
    labels = Labels.of(gold)

    cache = work / "silver.pickle"
    if not cache.exists():
        teacher = fit(TEACHER, labels, lambda _: gold, development, work)
        sentences = silver.unlabelled(data, plainly, work)
        silver.label(teacher, Batcher(TEACHER.encoder, labels), labels, sentences)
        cache.with_suffix(".part").write_bytes(pickle.dumps(sentences))
        cache.with_suffix(".part").replace(cache)
        del teacher
    taught: list[Sentence] = pickle.loads(cache.read_bytes())
    print(f"{sum(len(s.words) for s in taught)} words labelled by the teacher", flush=True)

    def mixed(epoch: int) -> list[Sentence]:
        return gold + random.Random(epoch).sample(taught, int(SILVER_SHARE * len(taught)))

    student = fit(GOLD, labels, lambda _: gold, development, work)
    student = fit(DISTILLED, labels, mixed, development, work, start=student)
    export(student, labels, models / "parser.safetensors")


def resolver_data(data: Path, program: Path, work: Path) -> list[list[Example]]:
    """The examples for training, for its last stage alone, and for development."""

    def texts(part: str) -> list[corpora.Text]:
        if part == "final":
            return corpora.written("final-passages.txt")
        own = corpora.gum(data, part) + corpora.litbank(data, part)
        if part == "dev":
            return own + list(corpora.gap(data, "validation").values())
        own += corpora.craft(data) + corpora.gap_and_labelled(data)
        return own + corpora.written("passages.txt")

    parts = []
    for part in ("train", "final", "dev"):
        cache = work / f"resolver-{part}.pickle"
        if not cache.exists():
            cache.with_suffix(".part").write_bytes(pickle.dumps(analyse(texts(part), program)))
            cache.with_suffix(".part").replace(cache)
        parts.append([own for text in pickle.loads(cache.read_bytes()) for own in examples(text)])
    return parts


def train_resolver(data: Path, program: Path, work: Path, models: Path) -> None:
    batcher = Batcher(RESOLVER.encoder, Labels([], [], []))
    builder = Builder(batcher, GenderSwap(models / "first-names.tsv", batcher))
    training, final, development = resolver_data(data, program, work)
    (models / "it-weights.tsv").write_text(it_classifier.fit(training), newline="\n")
    # The baseline that the encoder must beat. It takes two minutes, and is not shipped.
    resolving.fit(RANKER, builder, training, development, work)
    resolver = resolving.fit(RESOLVER, builder, training, development, work, stop=RESOLVER_EPOCHS)
    final += random.Random(0).sample(training, int(REPLAY_SHARE * len(training)))
    resolver = resolving.fit(FINAL, builder, final, development, work, start=resolver)
    resolving.export(resolver, builder, development, models / "resolver.safetensors")


def train_shallow(data: Path, work: Path, models: Path) -> None:
    """The CRFs learn from the treebanks, and from the new parser's trees for the same prose."""
    cargo = ["cargo", "run", "--release", "--manifest-path", str(ROOT / "Cargo.toml"), "--package"]
    parsed = work / "parsed.conllu"
    if not parsed.exists():
        command = [*cargo, "plainly-cli", "--", "parse", "-o", str(parsed)]
        subprocess.run(command, input=silver.raw_text(data).encode(), check=True)
    folders = [str(data / "treebanks"), str(parsed), str(models)]
    subprocess.run([*cargo, "plainly-train-shallow", "--", *folders], check=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder; see training/README.md")
    options.add_argument("--work", type=Path, default=ROOT / "training/work", help="checkpoints")
    options.add_argument("--models", type=Path, default=ROOT / "crates/models/data", help="output")
    options.add_argument("--programs", type=Path, default=ROOT / "target/release")
    arguments = options.parse_args()
    for folder in ("coreference", "lexicons", "prose", "simplification", "treebanks"):
        if not (arguments.data / folder).is_dir():
            options.error(f"{arguments.data} has no {folder}/; see training/README.md")

    arguments.work.mkdir(parents=True, exist_ok=True)
    arguments.models.mkdir(parents=True, exist_ok=True)
    lexicons = arguments.data / "lexicons"
    for name, table in (
        ("nouns.tsv", tables.nouns),
        ("verbs.tsv", tables.verbs),
        ("first-names.tsv", tables.first_names),
        ("senses.txt", tables.senses),
    ):
        (arguments.models / name).write_text(table(lexicons), newline="\n")
    train_parser(arguments.data, arguments.programs / "plainly", arguments.work, arguments.models)
    # The resolver learns from the new parser's trees, so its feature program is built only now.
    subprocess.run([*BUILD_INPUTS, "--manifest-path", ROOT / "Cargo.toml"], check=True)
    inputs = arguments.programs / "examples/inputs"
    train_resolver(arguments.data, inputs, arguments.work, arguments.models)
    train_shallow(arguments.data, arguments.work, arguments.models)


if __name__ == "__main__":
    main()
