"""Runs the default engine over raw text, and collects each single rewrite that it makes."""

import csv
import gzip
import hashlib
import io
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from parser.silver import prose_files

OWN_PROSE = Path(__file__).resolve().parent.parent / "prose"
# Encyclopaedia text would swamp the rest.
GAP_PASSAGES = 700


@dataclass
class Step:
    register: str
    # The source sentence, between its neighbours.
    context: list[str]
    before: str
    after: str
    evidence: list[tuple[str, float]]

    @property
    def fingerprint(self) -> str:
        """Names the rewrite without quoting it."""
        words = f"{self.before} => {self.after}".split()
        return hashlib.sha256(" ".join(words).encode()).hexdigest()[:10]


def texts(data: Path) -> list[tuple[str, str]]:
    """Each with its register. The parser has seen neither our own prose nor GAP's."""
    found = [(path.parent.name, path.read_bytes().decode()) for path in prose_files(data)]
    found += [(f"own {own.stem}", own.read_text("utf-8")) for own in sorted(OWN_PROSE.glob("*.txt"))]
    table = gzip.decompress((data / "coreference/gap-development.tsv.gz").read_bytes()).decode()
    rows = list(csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE))
    # GAP writes its quotes in two ways, and lost its accents.
    clean = [row["Text"] for row in rows if not any(mark in row["Text"] for mark in ("``", "*"))]
    return [*found, ("gap", "\n\n".join(clean[:GAP_PASSAGES]))]


def collect(data: Path, program: Path, most_risk: float) -> list[Step]:
    sources = texts(data)
    request = "".join(json.dumps(text) + "\n" for _, text in sources).encode()
    command = [str(program), str(round(most_risk * 1e6))]
    reply = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True).stdout
    steps = [
        Step(register, **own)
        for (register, _), line in zip(sources, reply.splitlines(), strict=True)
        for own in json.loads(line)
    ]
    return list({step.fingerprint: step for step in steps}.values())
