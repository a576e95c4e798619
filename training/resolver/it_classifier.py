"""Fits MARS's logistic regression: is this "it" anything but a nominal anaphor?"""

import regression

from .examples import DEICTIC, EXPLETIVE, RIGHT, Example

# LitBank does not say what an unmarked "it" is, and CRAFT's labels follow another definition.
CORPORA = ("gum", "labelled", "written")
RAREST_FEATURE = 4
PENALTY = 1.5


def fit(examples: list[Example]) -> str:
    """Lines of a feature, a tab and its weight."""
    documents = {id(own.document): own.document for own in examples}.values()
    cases = [
        (
            [(name, 1.0) for name in own.it_features],
            RIGHT in (own.labels[EXPLETIVE], own.labels[DEICTIC]),
        )
        for document in documents
        for own in document.mentions
        if document.source.corpus in CORPORA and own.it_features and own.labels
    ]
    return regression.table(regression.fit(cases, RAREST_FEATURE, lambda _: PENALTY))
