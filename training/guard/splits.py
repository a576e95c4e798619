"""Runs the default engine over raw text, and collects each single rewrite that it makes."""

import csv
import gzip
import io
import json
import subprocess
from pathlib import Path

from parser.silver import prose_files

from .rewrites import OWN_PROSE, Rewrite

# Encyclopaedia text would swamp the rest.
GAP_PASSAGES = 700


def texts(data: Path) -> list[tuple[str, str]]:
    """Each with its register. The parser has seen neither our own prose nor GAP's."""
    found = [(path.parent.name, path.read_bytes().decode()) for path in prose_files(data)]
    found += [
        (f"own {own.stem}", own.read_text("utf-8")) for own in sorted(OWN_PROSE.rglob("*.txt"))
    ]
    table = gzip.decompress((data / "coreference/gap-development.tsv.gz").read_bytes()).decode()
    rows = list(csv.DictReader(io.StringIO(table), delimiter="\t", quoting=csv.QUOTE_NONE))
    # GAP writes its quotes in two ways, and lost its accents.
    clean = [row["Text"] for row in rows if not any(mark in row["Text"] for mark in ("``", "*"))]
    return [*found, ("gap", "\n\n".join(clean[:GAP_PASSAGES]))]


def collect(data: Path, program: Path, most_risk: float) -> list[Rewrite]:
    sources = texts(data)
    request = "".join(json.dumps(text) + "\n" for _, text in sources).encode()
    command = [str(program), str(round(most_risk * 1e6))]
    reply = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True).stdout
    steps = [
        Rewrite(register, **own)
        for (register, _), line in zip(sources, reply.splitlines(), strict=True)
        for own in json.loads(line)
    ]
    return list({step.fingerprint: step for step in steps}.values())
