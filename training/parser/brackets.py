"""Penn-style treebanks, whose brackets say where the teacher may attach each word."""

import gzip
import re
from pathlib import Path

import torch
from torch import Tensor

from .treebank import Phrase, Sentence, Word

FORMS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
CLOSE_TO_LEFT = frozenset([",", ".", ":", "-RRB-", "''", "POS", "HYPH"])
CLOSE_TO_RIGHT = frozenset(["-LRB-", "``", "$", "HYPH"])
# Brackets and dependencies disagree on where these belong, so they are left free.
MARKS = frozenset([",", ".", ":", "-LRB-", "-RRB-", "``", "''", "HYPH"])
# Phrases that group function words, which dependencies attach elsewhere.
FLATTENED = frozenset(["CONJP", "QP", "WHADVP", "PRN", "LST"])
# Never the head of a phrase that has other words.
LINKS = frozenset(["CC", "POS"])
# If the teacher gives the bracketed heads less than this, the two schemes differ, and it wins.
LEAST_SUPPORT = 0.002


def read(path: Path) -> list[Sentence]:
    """Unlabelled sentences, each with its phrases."""
    symbols = re.findall(r"[()]|[^\s()]+", gzip.decompress(path.read_bytes()).decode())
    sentences: list[Sentence] = []
    words: list[Word] = []
    open_phrases: list[tuple[str, Phrase]] = []
    for before, symbol, after in zip(["", *symbols], symbols, [*symbols[1:], ""], strict=False):
        if symbol == "(":
            open_phrases.append((after, []))
        elif not open_phrases:
            # MASC closes a few brackets that it never opened.
            continue
        elif symbol == ")":
            label, phrase = open_phrases.pop()
            if not open_phrases:
                sentences.append(Sentence(words, phrases=phrase))
                words = []
            elif len(phrase) > 1 and label.split("-")[0] not in FLATTENED:
                open_phrases[-1][1].append(phrase)
            else:
                open_phrases[-1][1].extend(phrase)
        elif before not in ("(", "-NONE-"):
            if words and (before in CLOSE_TO_LEFT or symbol == "n't" or symbol[0] == "'"):
                words[-1].space_after = False
            spaced = before not in CLOSE_TO_RIGHT
            words.append(Word(FORMS.get(symbol, symbol), spaced, before, "", 0, ""))
            if before not in MARKS:
                open_phrases[-1][1].append(len(words))
    return sentences


def restrict(sentence: Sentence, scores: Tensor) -> Tensor:
    """The scores of each word's heads, without those that would cross a bracket."""
    probabilities = scores.softmax(-1).tolist()
    allowed = torch.ones_like(scores, dtype=torch.bool)

    def head_and_words(phrase: Phrase | int) -> tuple[int, list[int]]:
        if isinstance(phrase, int):
            return phrase, [phrase]
        parts = [head_and_words(part) for part in phrase]
        heads = [head for head, _ in parts]
        inside = [word for _, words in parts for word in words]

        def pull_inwards(word: int) -> float:
            is_link = sentence.words[word - 1].tag in LINKS
            return is_link + sum(float(probabilities[word - 1][other]) for other in inside)

        head = min(heads, key=pull_inwards)
        for word in set(heads) - {head}:
            allowed[word - 1] = False
            allowed[word - 1, heads] = True
        return head, inside

    if sentence.phrases:
        root, _ = head_and_words(sentence.phrases)
        allowed[root - 1, 1:] = False
    allowed |= (scores.softmax(-1) * allowed).sum(-1, keepdim=True) < LEAST_SUPPORT
    return scores.masked_fill(~allowed, -1e4)
