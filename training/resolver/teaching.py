"""Gives each mention a larger model's probabilities, for the shipped resolver to learn from."""

import random

import torch

from parser.fit import fast_arithmetic

from .batches import Builder, groups
from .examples import RIGHT, UNKNOWN, VERDICTS, Example
from .network import Resolver

# Softer probabilities say more about the runners-up.
TEMPERATURE = 1.5


@torch.no_grad()
def teach(teacher: Resolver, builder: Builder, examples: list[Example]) -> None:
    for document in {id(own.document): own.document for own in examples}.values():
        for mention in document.mentions:
            if mention.form.startswith("Pronoun") and mention.candidates and not mention.labels:
                # With every option right, there is nothing to learn but the teacher's view.
                mention.labels = [RIGHT] * (VERDICTS + len(mention.candidates))
    for group in groups(examples, 2000, random.Random(0)):
        batch = builder.batch(group)
        with fast_arithmetic():
            options, _ = teacher(batch)
        beliefs = (options / TEMPERATURE).masked_fill(batch.labels == UNKNOWN, -1e4).softmax(-1)
        for mention, row in zip(batch.asked, beliefs.tolist(), strict=True):
            mention.beliefs = row[: VERDICTS + len(mention.candidates)]
