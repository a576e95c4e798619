"""Fits MARS's logistic regression: is this "it" anything but a nominal anaphor?"""

from collections import Counter

import torch
from torch.nn import functional

from .examples import DEICTIC, EXPLETIVE, RIGHT, Example

# LitBank does not say what an unmarked "it" is, and CRAFT's labels follow another definition.
CORPORA = ("gum", "labelled", "written")
RAREST_FEATURE = 4
PENALTY = 1.5


def fit(examples: list[Example]) -> str:
    """Lines of a feature, a tab and its weight."""
    documents = {id(own.document): own.document for own in examples}.values()
    cases = [
        (own.it_features, RIGHT in (own.labels[EXPLETIVE], own.labels[DEICTIC]))
        for document in documents
        for own in document.mentions
        if document.source.corpus in CORPORA and own.it_features and own.labels
    ]
    counts = Counter(name for names, _ in cases for name in names)
    kept = sorted(name for name, count in counts.items() if count >= RAREST_FEATURE)
    columns = {name: column for column, name in enumerate(kept)}
    inputs = torch.zeros(len(cases), len(kept))
    for row, (names, _) in enumerate(cases):
        inputs[row, [columns[name] for name in names if name in columns]] = 1
    labels = torch.tensor([float(label) for _, label in cases])
    weights = torch.zeros(len(kept), requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> float:
        optimiser.zero_grad()
        errors = functional.binary_cross_entropy_with_logits(
            inputs @ weights, labels, reduction="sum"
        )
        total = errors + PENALTY * weights.square().sum()
        torch.autograd.backward(total)
        return float(total.detach())

    optimiser.step(loss)
    return "".join(
        f"{name}\t{weight:.3f}\n" for name, weight in zip(kept, weights.tolist(), strict=True)
    )
