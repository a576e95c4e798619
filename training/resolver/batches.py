"""Turns examples into tensors. `crates/analysis/src/neural/input.rs` must agree on the pieces."""

import random
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from parser.inputs import Batcher, letter_case

from .examples import (
    DEICTIC,
    EXPLETIVE,
    RIGHT,
    SPLIT,
    UNKNOWN,
    VERDICTS,
    Document,
    Example,
    Mention,
)

FEATURE_VALUES = 64
MOST_PIECES = 500
OPPOSITES = """he she, himself herself, man woman, men women, boy girl, boys girls, mr mrs,
mr. mrs., mr ms, mr. ms., mr miss, father mother, dad mom, papa mamma, son daughter, sons daughters,
uncle aunt, brother sister, brothers sisters, husband wife, king queen, prince princess, lord lady,
sir madam, gentleman lady, gentlemen ladies, nephew niece, grandfather grandmother,
grandson granddaughter, boyfriend girlfriend, actor actress, duke duchess, emperor empress,
master mistress, male female, widower widow, spokesman spokeswoman, chairman chairwoman,
count countess, lad lass"""


class GenderSwap:
    """Turns each man into a woman and each woman into a man, so that no role predicts a gender."""

    def __init__(self, first_names: Path, batcher: Batcher) -> None:
        self.sexes = dict(line.split("\t") for line in first_names.read_text().splitlines())
        short = [name for name in self.sexes if len(batcher.pieces_of(name)) == 1]
        self.others = {sex: [name for name in short if self.sexes[name] != sex] for sex in "fm"}
        pairs = [pair.split() for pair in reversed(OPPOSITES.split(","))]
        self.words = {b: a for a, b in pairs} | {a: b for a, b in pairs} | {"him": "her"}

    def __call__(self, form: str, penn: str, salt: int) -> str:
        lower = form.lower()
        if lower in ("her", "his", "hers"):
            return {"her": "his" if penn == "PRP$" else "him", "hers": "his"}.get(lower, "her")
        if lower not in self.words and penn == "NNP" and lower in self.sexes:
            return random.Random(f"{lower}{salt}").choice(self.others[self.sexes[lower]])
        return self.words.get(lower, form)


@dataclass
class Batch:
    pieces: Tensor
    shapes: Tensor
    # How many pieces each passage has.
    lengths: list[int]
    # For each mention: the pieces that stand for it, and its features.
    words: Tensor
    features: Tensor
    # For each labelled mention: itself, its index, its weight and its corpus, if it is a pronoun.
    asked: list[Mention]
    anaphors: Tensor
    weights: Tensor
    corpora: list[str]
    # For each pair: the labelled mention's row, the option's column, and the candidate.
    rows: Tensor
    columns: Tensor
    candidates: Tensor
    pair_features: Tensor
    # 1 or 0 for each pair whose pronoun has a split antecedent, else -1.
    members: Tensor
    labels: Tensor


class Builder:
    def __init__(self, batcher: Batcher, swap: GenderSwap) -> None:
        self.batcher, self.swap = batcher, swap

    def _read(
        self, document: Document, words: range, salt: int, into: list[tuple[int, int]]
    ) -> list[int]:
        """Adds a passage's pieces and shapes, and returns the first piece of each word."""
        text, opening = document.source.text, len(into)
        shown = [i for i in words if document.words[i].atom not in ("Footnote", "Marker")]
        into.append((self.batcher.opening, 0))
        firsts, space_before = dict.fromkeys(words, opening), True
        for index, later in zip(shown, [*shown[1:], None], strict=False):
            word = document.words[index]
            form = "Xcode" if word.atom else text[word.start : word.end]
            space_after = later is None or text[document.words[later].start - 1].isspace()
            shape = 1 + 4 * letter_case(form) + 2 * space_before + space_after
            form = self.swap(form, word.penn, salt) if salt else form
            if len(into) - opening < MOST_PIECES:
                firsts[index] = len(into)
                into += [(piece, shape) for piece in self.batcher.pieces_of(form)]
            space_before = space_after
        into.append((self.batcher.closing, 0))
        return list(firsts.values())

    def batch(self, examples: list[Example], noise: random.Random | None = None) -> Batch:
        pieces: list[tuple[int, int]] = []
        words: list[list[int]] = []
        anaphors: list[int] = []
        asked: list[Mention] = []
        lengths, features, weights, corpora, labels = [], [], [], [], []
        pairs: list[tuple[int, int, int, int]] = []
        pair_features = bytearray()
        for example in examples:
            document = example.document
            salt = noise.randrange(1, 9999) if noise and noise.random() < 0.25 else 0
            firsts: dict[int, int] = {}
            for start, kept, end in example.passages:
                before = len(pieces)
                own = self._read(document, range(start, end), salt, pieces)
                firsts |= dict(zip(range(kept, end), own[kept - start :], strict=True))
                lengths.append(len(pieces) - before)
            present = [i for i, own in enumerate(document.mentions) if own.words[0] in firsts]
            places = {index: len(words) + place for place, index in enumerate(present)}
            for index in present:
                mention = document.mentions[index]
                words.append([firsts.get(word, firsts[mention.words[0]]) for word in mention.words])
                features.append(mention.features)
                kept_pairs = [n for n, other in enumerate(mention.candidates) if other in places]
                if not mention.labels or not (kept_pairs or mention.is_pronoun):
                    continue
                row = mention.labels[:VERDICTS] + [mention.labels[VERDICTS + n] for n in kept_pairs]
                for verdict in _impossible(mention.form):
                    row[verdict] = UNKNOWN
                if RIGHT not in row:
                    continue
                width = len(mention.pairs) // max(len(mention.candidates), 1)
                for column, n in enumerate(kept_pairs, VERDICTS):
                    member = int(mention.members[n]) if mention.members else -1
                    pairs.append((len(anaphors), column, places[mention.candidates[n]], member))
                    pair_features += mention.pairs[n * width : (n + 1) * width]
                anaphors.append(places[index])
                asked.append(mention)
                weights.append(mention.weight)
                is_counted = mention.form.startswith("Pronoun") and mention.weight >= 1
                corpora.append(document.source.corpus if is_counted else "")
                labels.append(torch.tensor(row))
        piece_ids, shapes = torch.tensor(pieces).unbind(1)
        rows, columns, candidates, members = torch.tensor(pairs).unbind(1)
        return Batch(
            piece_ids,
            shapes,
            lengths,
            torch.tensor(words),
            _indices(torch.tensor(features)),
            asked,
            torch.tensor(anaphors),
            torch.tensor(weights),
            corpora,
            rows,
            columns,
            candidates,
            _indices(torch.frombuffer(pair_features, dtype=torch.uint8).view(len(pairs), -1)),
            members,
            torch.nn.utils.rnn.pad_sequence(labels, True, UNKNOWN),
        )


def _impossible(form: str) -> list[int]:
    """The verdicts that a form cannot get. `learned/network.rs` must agree."""
    if form in ("Pronoun(It, Subject)", "Pronoun(It, Object)"):
        return [SPLIT]
    if form.startswith("Pronoun(They"):
        return [EXPLETIVE, DEICTIC]
    return [EXPLETIVE, SPLIT] if form == "Demonstrative" else [EXPLETIVE, DEICTIC, SPLIT]


def _indices(features: Tensor) -> Tensor:
    return features.long() + FEATURE_VALUES * torch.arange(features.shape[1])


def groups(examples: list[Example], words: int, shuffle: random.Random) -> list[list[Example]]:
    """Groups of at least `words` words, in random order. Short examples go with each other."""
    found: list[list[Example]] = [[]]
    for example in sorted(examples, key=lambda own: (len(own) > words * 0.7, shuffle.random())):
        if sum(map(len, found[-1])) >= words:
            found.append([])
        found[-1].append(example)
    shuffle.shuffle(found)
    return found
