"""Single rewrites, and the judgements that have been made of them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

Evidence = list[tuple[str, float]]
OWN_PROSE = Path(__file__).resolve().parent.parent / "prose"


@dataclass
class Rewrite:
    register: str
    # For a split, the source sentence between its neighbours; for a name, the text before it
    # and the new sentence.
    context: list[str]
    before: str
    after: str
    evidence: Evidence

    @property
    def fingerprint(self) -> str:
        """Names the rewrite without quoting it."""
        words = f"{self.before} => {self.after}".split()
        return hashlib.sha256(" ".join(words).encode()).hexdigest()[:10]


def judgements(name: str) -> dict[str, str]:
    """Good, clumsy, broken or wrong, by fingerprint."""
    lines = Path(__file__).with_name(f"{name}.tsv").read_text().splitlines()
    return {line.split("\t")[0]: line.split("\t")[1] for line in lines}
