"""Runs the default engine over raw text, and collects each single rewrite that it makes."""

import json
import subprocess
from pathlib import Path

from parser.silver import prose_files
from resolver import corpora

from .rewrites import OWN_PROSE, Rewrite


def texts(data: Path) -> list[tuple[str, str]]:
    """Each with its register. The parser has seen only those of `prose/`."""
    found = [(path.parent.name, path.read_bytes().decode()) for path in prose_files(data)]
    found += [
        (f"own {own.stem}", own.read_text("utf-8")) for own in sorted(OWN_PROSE.rglob("*.txt"))
    ]
    passages = [own.text for own in corpora.gap(data, "development").values()]
    # GAP writes its quotes in two ways, and lost its accents.
    clean = [own for own in passages if "``" not in own and "*" not in own]
    novels = [("litbank", own.text) for own in corpora.litbank(data, "train")]
    science = [("craft", own.text) for own in corpora.craft(data)]
    return [*found, ("gap", "\n\n".join(clean)), *novels, *science]


def collect(data: Path, program: Path) -> list[Rewrite]:
    sources = texts(data)
    request = "".join(json.dumps(text) + "\n" for _, text in sources).encode()
    reply = subprocess.run([program], input=request, stdout=subprocess.PIPE, check=True).stdout
    steps = [
        Rewrite(register, **own)
        for (register, _), line in zip(sources, reply.splitlines(), strict=True)
        for own in json.loads(line)
    ]
    return list({step.fingerprint: step for step in steps}.values())
