"""Reads CoNLL-U into the sentences and label sets that the parser learns from."""

import gzip
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor

# Spelling and style features say nothing about structure, and the treebanks disagree on them.
KEPT_FEATURES = frozenset(
    ["Case", "Definite", "Degree", "Gender", "Mood", "Number", "NumType", "Person"]
    + ["Polarity", "Poss", "PronType", "Reflex", "Tense", "VerbForm", "Voice"]
)
RAREST_LABEL = 3
# Words by their number from 1, and smaller phrases.
Phrase = list["Phrase | int"]


@dataclass
class Word:
    form: str
    space_after: bool
    tag: str
    lemma_script: str
    head: int
    relation: str


@dataclass
class Sentence:
    words: list[Word]
    # A teacher's beliefs, on sentences that no person labelled.
    head_probabilities: Tensor | None = None
    relation_probabilities: Tensor | None = None
    phrases: Phrase | None = None


@dataclass
class Labels:
    tags: list[str]
    lemma_scripts: list[str]
    relations: list[str]

    @staticmethod
    def of(sentences: list[Sentence]) -> "Labels":
        words = [word for sentence in sentences for word in sentence.words]
        return Labels(
            _common([word.tag for word in words]),
            _common([word.lemma_script for word in words]),
            sorted({word.relation for word in words}),
        )


def _common(values: list[str]) -> list[str]:
    return [value for value, count in Counter(values).most_common() if count >= RAREST_LABEL]


def lemma_script(form: str, lemma: str) -> str:
    """`case|ending to cut|ending to add`, where case is Keep, Lower or Title."""
    form = form.replace("’", "'")
    starts = {"L": form.lower(), "K": form, "T": form.capitalize()}
    shared = {case: len(os.path.commonprefix([start, lemma])) for case, start in starts.items()}
    case = max(shared, key=lambda case: shared[case])
    return f"{case}|{starts[case][shared[case] :]}|{lemma[shared[case] :]}"


def read(path: Path) -> list[Sentence]:
    raw = path.read_bytes()
    text = (gzip.decompress(raw) if path.suffix == ".gz" else raw).decode()
    return [Sentence(words) for block in text.split("\n\n") if (words := _words(block))]


def _words(block: str) -> list[Word]:
    words: list[Word] = []
    contraction_end, contraction_space = 0, True
    for line in block.split("\n"):
        if not line or line.startswith("#"):
            continue
        index, form, lemma, upos, xpos, features, head, relation, _, misc = line.split("\t")
        space_after = "SpaceAfter=No" not in misc
        if "-" in index:
            contraction_end, contraction_space = int(index.split("-")[1]), space_after
        elif "." not in index:
            if int(index) <= contraction_end:
                space_after = int(index) == contraction_end and contraction_space
            kept = [pair for pair in features.split("|") if pair.split("=")[0] in KEPT_FEATURES]
            tag = f"{upos} {xpos} {'|'.join(kept) or '_'}"
            words.append(
                Word(form, space_after, tag, lemma_script(form, lemma), int(head), relation)
            )
    return words
