"""Joins a corpus's labels to the mentions and candidates that plainly finds in its raw text."""

import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .corpora import Span, Text

# What a mention may choose other than an antecedent. `learned/network.rs` has the same order.
NEW, EXPLETIVE, DEICTIC, SPLIT = range(4)
VERDICTS = 4
WRONG, RIGHT, UNKNOWN = range(3)
MOST_WORDS = 1100
NOUN_WEIGHT = 0.3
GAP_WEIGHT = 2.0
# In these, two mentions that are both unmarked are known to differ.
FULLY_MARKED = ("gum", "craft")


@dataclass
class Word:
    start: int
    end: int
    head: int | None
    penn: str
    atom: str | None


@dataclass
class Mention:
    span: Span
    form: str
    words: list[int]
    host: int | None
    subject: int | None
    features: list[int]
    candidates: list[int]
    pairs: bytes
    it_features: list[str]
    entity: int | None = None
    # A label for each verdict, then for each candidate; empty if nothing is known.
    labels: list[int] = field(default_factory=list)
    # For a split antecedent, whether each candidate is one of its members.
    members: list[bool] = field(default_factory=list)
    weight: float = 1.0
    # A teacher's probability for each option that its example holds.
    beliefs: list[float] | None = None

    @property
    def is_pronoun(self) -> bool:
        return self.form.startswith(("Pronoun", "Demonstrative"))


@dataclass
class Document:
    source: Text
    words: list[Word]
    passages: list[list[int]]
    mentions: list[Mention]


@dataclass
class Example:
    """Some consecutive passages of a document."""

    document: Document
    passages: list[list[int]]

    def __len__(self) -> int:
        return self.passages[-1][2] - self.passages[0][0]


def analyse(texts: list[Text], program: Path) -> list[Document]:
    request = "".join(json.dumps(own.text) + "\n" for own in texts).encode()
    reply = subprocess.run([program], input=request, stdout=subprocess.PIPE, check=True).stdout
    return [
        _document(own, json.loads(line))
        for own, line in zip(texts, reply.splitlines(), strict=True)
    ]


def _document(source: Text, found: dict[str, Any]) -> Document:
    mentions = [Mention(**own | {"pairs": bytes(own["pairs"])}) for own in found["mentions"]]
    return Document(source, [Word(*own) for own in found["words"]], found["passages"], mentions)


def examples(document: Document) -> Iterator[Example]:
    label(document)
    count = -(-len(document.words) // MOST_WORDS)
    for part in range(count):
        own = [p for p in document.passages if p[1] * count // len(document.words) == part]
        if own:
            yield Example(document, own)


def _matching(document: Document, span: Span) -> Mention | None:
    """The mention that has the span's own head, and is most like it in extent."""
    start, end = span

    def is_inside(word: int | None) -> bool:
        return word is not None and start <= document.words[word].start < end

    def likeness(own: Mention) -> tuple[bool, float]:
        shared = min(end, own.span[1]) - max(start, own.span[0])
        is_top = not is_inside(document.words[own.words[0]].head)
        is_whole = own.form != "Coordination" or is_inside(own.words[1])
        joined = max(end, own.span[1]) - min(start, own.span[0])
        return is_whole, is_top + shared / joined + (own.form == "Coordination")

    def is_in_name(own: Mention) -> bool:
        return own.form == "Name" and own.span[0] <= start and is_inside(own.words[1])

    near = [own for own in document.mentions if is_inside(own.words[0]) or is_in_name(own)]
    best = max(near, key=likeness, default=None)
    return best if best and (likeness(best)[1] > 0.6 or is_in_name(best)) else None


def label(document: Document) -> None:
    source, mentions = document.source, document.mentions
    unfound: dict[int, list[Span]] = {}
    for entity, spans in sorted(enumerate(source.entities), key=lambda pair: len(pair[1])):
        for span in spans:
            if own := _matching(document, span):
                own.entity = entity
            else:
                unfound.setdefault(entity, []).append(span)
    # Corpora disagree on appositives. Here they are always one with their hosts.
    for own in mentions:
        if own.host is not None:
            pair = (own, mentions[own.host])
            marked = [one.entity for one in pair if one.entity is not None]
            largest = max(marked, key=lambda entity: len(source.entities[entity]), default=None)
            own.entity = mentions[own.host].entity = largest
    for own in mentions:
        if not own.form.startswith(("Pronoun(I,", "Pronoun(We", "Pronoun(You")):
            _label_mention(
                document, own, unfound.get(own.entity, []) if own.entity is not None else []
            )
    if source.question:
        _label_question(document, *source.question)


def _label_mention(document: Document, own: Mention, unfound: list[Span]) -> None:
    source, mentions = document.source, document.mentions
    candidates = [mentions[index] for index in own.candidates]
    verdicts = [WRONG] * VERDICTS
    links = [WRONG] * len(candidates)
    own.weight = 1.0 if own.form.startswith("Pronoun") else NOUN_WEIGHT
    if any(start == own.span[0] for start, _ in source.expletive) and own.is_pronoun:
        verdicts[EXPLETIVE] = RIGHT
    elif any(start == own.span[0] for start, _ in source.deictic) and own.is_pronoun:
        verdicts[DEICTIC] = RIGHT
    elif own.entity is not None:
        for place, other in enumerate(candidates):
            describes = other.subject is not None and mentions[other.subject].entity == own.entity
            links[place] = RIGHT if other.entity == own.entity else UNKNOWN * describes
        earlier = [m for m in mentions if m.entity == own.entity and m.span[0] < own.span[0]]
        clauses = [s for s in unfound if s[1] <= own.span[0] and _is_clause(document, s)]
        if RIGHT not in links and own.entity in source.members and own.form.startswith("Pronoun"):
            verdicts[SPLIT] = RIGHT
            own.members = [other.entity in source.members[own.entity] for other in candidates]
        elif clauses and own.is_pronoun and all(m.is_pronoun for m in earlier):
            verdicts[DEICTIC] = RIGHT
        elif RIGHT not in links:
            verdicts[NEW] = RIGHT
    elif source.corpus == "gum" and own.is_pronoun:
        verdicts[EXPLETIVE] = verdicts[DEICTIC] = RIGHT
    elif source.corpus in FULLY_MARKED and not own.is_pronoun:
        verdicts[NEW] = RIGHT
    elif source.corpus == "litbank" or source.entities and not own.is_pronoun:
        # All that is known is that it is none of the marked entities.
        verdicts = [RIGHT] * VERDICTS
        links = [RIGHT * (other.entity is None) for other in candidates]
        own.weight = NOUN_WEIGHT
    else:
        return
    own.labels = verdicts + links


def _is_clause(document: Document, span: Span) -> bool:
    inside = (word for word in document.words if span[0] <= word.start < span[1])
    return any(word.penn.startswith("V") for word in inside)


def _label_question(document: Document, pronoun: Span, names: list[tuple[Span, bool]]) -> None:
    """GAP's own answer overrides any other label. Only what it says is taken as known."""
    own = _matching(document, pronoun)
    if own is None:
        return
    text, mentions = document.source.text, document.mentions
    found = [(_matching(document, span), span, is_meant) for span, is_meant in names]
    is_either = any(is_meant for _, is_meant in names)

    def judge(other: Mention) -> int:
        for name, _, is_meant in found:
            if other is name:
                return RIGHT * is_meant
        words = set(text[other.span[0] : other.span[1]].split())
        meant = [is_meant for _, (a, b), is_meant in found if words & set(text[a:b].split())]
        host = None if other.host is None else mentions[other.host]
        is_aside = any(
            name and (name is host or name.host is not None and mentions[name.host] is other)
            for name, _, _ in found
        )
        if other.is_pronoun or is_aside or True in meant:
            return UNKNOWN
        return WRONG if is_either or meant else RIGHT

    links = [judge(mentions[index]) for index in own.candidates]
    if RIGHT in links or not is_either:
        own.labels = [WRONG if is_either else RIGHT] + [WRONG] * (VERDICTS - 1) + links
        own.weight, own.members = GAP_WEIGHT, []
