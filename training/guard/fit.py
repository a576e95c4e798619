"""Fits the two estimates of risk to the judgements, and reports them by cross-validation."""

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass

import regression

from .rewrites import Rewrite, judgements

FOLDS = 4
THRESHOLDS = [0.04, 0.06, 0.08, 0.1, 0.15, 0.2, 0.3, 1]
# Smaller weights change nothing, and would double the file.
LEAST_WEIGHT = 0.004


@dataclass(frozen=True)
class Estimate:
    name: str
    rarest: int
    penalty: Callable[[str], float]


def _split_penalty(name: str) -> float:
    """A fact about one kind of plan is seen less often, and held nearer to zero."""
    if name == "plan":
        return 0.05
    if name.startswith("doubt") or name.endswith(" plan"):
        return 4
    return 30 if "/" in name.split()[0] else 15


def _name_penalty(name: str) -> float:
    if name in ("name", "odds against"):
        return 0.05
    return 15 if ": " in name else 5


SPLITS = Estimate("splits", 8, _split_penalty)
NAMES = Estimate("names", 5, _name_penalty)


def fit(estimate: Estimate, rewrites: list[Rewrite]) -> tuple[str, dict[str, float]]:
    """The table of weights, and each rewrite's risk by weights that never saw its sentence."""
    labels = judgements(estimate.name)
    judged = [own for own in rewrites if own.fingerprint in labels]

    def is_bad(own: Rewrite) -> bool:
        return labels[own.fingerprint] in ("wrong", "broken")

    def fold(own: Rewrite) -> int:
        return zlib.crc32(own.context[1].encode()) % FOLDS

    def weights(left_out: int | None) -> regression.Weights:
        cases = [(own.evidence, is_bad(own)) for own in judged if fold(own) != left_out]
        return regression.fit(cases, estimate.rarest, estimate.penalty)

    risks = {}
    for left_out in range(FOLDS):
        known = weights(left_out)
        for own in (own for own in rewrites if fold(own) == left_out):
            score = sum(amount * known.get(name, 0) for name, amount in own.evidence)
            risks[own.fingerprint] = 1 / (1 + math.exp(-score))
    print(f"{estimate.name}: {len(judged)} of {len(rewrites)} have a judgement")
    for most in THRESHOLDS:
        kept = [own for own in judged if risks[own.fingerprint] <= most]
        share = sum(map(is_bad, kept)) / max(len(kept), 1)
        print(
            f"  risk {most:.2f}: keeps {len(kept) / len(judged):.0%}, {share:.1%} wrong or broken"
        )
    return regression.table(weights(None), LEAST_WEIGHT), risks
