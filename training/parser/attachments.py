"""Model-labelled heads for clauses and appositives that the teacher was unsure of."""

import hashlib
from pathlib import Path

from .treebank import Labels, Sentence

LABELS = Path(__file__).with_name("attachments.tsv")


def fingerprint(sentence: Sentence) -> str:
    """Names a sentence without quoting it."""
    forms = " ".join(word.form for word in sentence.words)
    return hashlib.sha256(forms.encode()).hexdigest()[:10]


def correct(sentences: list[Sentence], labels: Labels) -> list[Sentence]:
    """Overrules the teacher wherever there is a label, and returns the sentences that have one."""
    rows = (line.split("\t") for line in LABELS.read_text().splitlines())
    arcs_of = {name: arcs for name, *arcs in rows}
    corrected = []
    for sentence in sentences:
        heads, relations = sentence.head_probabilities, sentence.relation_probabilities
        arcs = arcs_of.pop(fingerprint(sentence), [])
        if not arcs or heads is None or relations is None:
            continue
        for number, head, relation in (arc.split(":", 2) for arc in arcs):
            place = int(number) - 1
            sentence.words[place].head, sentence.words[place].relation = int(head), relation
            heads[place].zero_()[int(head)] = 1
            relations[place].zero_()[labels.relations.index(relation)] = 1
        corrected.append(sentence)
    return corrected
