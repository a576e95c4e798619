"""The training loop. It saves its state after each epoch and resumes from it."""

import random
import time
from collections import Counter
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from parser.export import save
from parser.fit import Recipe, fast_arithmetic, learning_rate, optimiser_for
from parser.network import SHAPE_DEPTH, Encoder

from . import teaching
from .batches import Batch, Builder, groups
from .examples import RIGHT, UNKNOWN, Example
from .network import Resolver

HEAD_RATE = 1.2e-3
TEACHER_WEIGHT = 2.0
TEMPERATURES = [1 + step / 10 for step in range(21)]


def _loss(options: Tensor, members: Tensor, batch: Batch) -> Tensor:
    """Minus the log of the probability of all the right options together."""
    known = options.masked_fill(batch.labels == UNKNOWN, -1e4).logsumexp(-1)
    right = options.masked_fill(batch.labels != RIGHT, -1e4).logsumexp(-1)
    is_split = batch.members >= 0
    membership = functional.binary_cross_entropy_with_logits(
        members[is_split], batch.members[is_split].float(), reduction="sum"
    )
    return (((known - right) * batch.weights).sum() + 0.5 * membership) / 60


def _distance_from_teacher(options: Tensor, batch: Batch) -> Tensor:
    beliefs = torch.zeros_like(options)
    for row, mention in zip(beliefs, batch.asked, strict=True):
        own = (mention.beliefs or [])[: len(row)]
        row[: len(own)] = torch.tensor(own)
    logs = (
        (options / teaching.TEMPERATURE).masked_fill(batch.labels == UNKNOWN, -1e4).log_softmax(-1)
    )
    return -TEACHER_WEIGHT * ((beliefs * logs).sum(-1) * batch.weights).sum() / 60


@torch.no_grad()
def link_accuracy(resolver: Resolver, builder: Builder, examples: list[Example]) -> str:
    """How often a pronoun's best option is right: a progress figure, not the pronoun measure."""
    resolver.eval()
    right: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    for group in groups(examples, 2000, random.Random(0)):
        batch = builder.batch(group)
        with fast_arithmetic():
            options, _ = resolver(batch)
        best = options.masked_fill(batch.labels == UNKNOWN, -1e4).argmax(-1, keepdim=True)
        for corpus, label in zip(batch.corpora, batch.labels.gather(1, best), strict=True):
            asked[corpus or "nouns"] += 1
            right[corpus or "nouns"] += int(label) == RIGHT
    return " ".join(f"{name} {100 * right[name] / asked[name]:.1f}" for name in sorted(asked))


def fit(
    recipe: Recipe,
    builder: Builder,
    examples: list[Example],
    development: list[Example],
    work: Path,
    start: Resolver | None = None,
) -> Resolver:
    """Goes on from `start` if there is one."""
    torch.manual_seed(0)
    resolver = start or Resolver(Encoder(recipe.encoder, recipe.layers) if recipe.layers else None)
    if encoder := resolver.encoder:
        encoder.layers.requires_grad_(True)
        # The lowest layers gain little from training, and freezing them saves time.
        for part in (encoder.positions, encoder.norm, *encoder.layers[: recipe.frozen_layers]):
            part.requires_grad_(False)
        encoder.shapes.requires_grad_(recipe.frozen_layers <= SHAPE_DEPTH)
    optimiser = optimiser_for(resolver)
    checkpoint = work / f"{recipe.name}.pt"
    finished = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        resolver.load_state_dict(state["resolver"])
        optimiser.load_state_dict(state["optimiser"])
        finished = state["epochs"]

    for epoch in range(finished, recipe.stop or recipe.epochs):
        started = time.monotonic()
        noise = random.Random(epoch)
        torch.manual_seed(epoch)
        steps = groups(examples, recipe.batch_words, noise)
        resolver.train()
        for step, group in enumerate(steps):
            progress = (epoch + (step + 0.5) / len(steps)) / recipe.epochs
            rates = (recipe.encoder_rate, HEAD_RATE / 2 if start else HEAD_RATE)
            for settings, rate in zip(optimiser.param_groups, rates, strict=True):
                settings["lr"] = learning_rate(rate, progress)
            batch = builder.batch(group, noise)
            with fast_arithmetic():
                options, members = resolver(batch)
            loss = _loss(options, members, batch) + _distance_from_teacher(options, batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(resolver.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            if step % 100 == 0:
                seconds = time.monotonic() - started
                print(f"  {step}/{len(steps)} loss {loss.item():.2f} {seconds:.0f} s", flush=True)
        state = {"resolver": resolver.state_dict(), "optimiser": optimiser.state_dict()}
        torch.save(state | {"epochs": epoch + 1}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        figures = link_accuracy(resolver, builder, development)
        print(f"{recipe.name} epoch {epoch + 1}: {figures}", flush=True)
    resolver.eval()
    return resolver


@torch.no_grad()
def _temperature(resolver: Resolver, builder: Builder, examples: list[Example]) -> float:
    """What to divide the scores by, so that their probabilities fit the development data best."""
    losses = torch.zeros(len(TEMPERATURES))
    for group in groups(examples, 2000, random.Random(0)):
        batch = builder.batch(group)
        with fast_arithmetic():
            options, members = resolver(batch)
        losses += torch.stack([_loss(options / own, members, batch) for own in TEMPERATURES])
    return TEMPERATURES[int(losses.argmin())]


def export(resolver: Resolver, builder: Builder, development: list[Example], path: Path) -> None:
    if resolver.encoder is None:
        raise ValueError("plainly runs only a resolver that has an encoder")
    texts = {
        "format": ["plainly-resolver 1"],
        "shape_depth": [str(SHAPE_DEPTH)],
        "temperature": [str(_temperature(resolver, builder, development))],
    }
    print("temperature", *texts["temperature"], flush=True)
    save(resolver, resolver.encoder, texts, path)
