"""Runs the `pycon` examples of a Markdown page, and checks what they print."""

import doctest
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check(page: Path, **names: object) -> None:
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), names, page.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted and not outcome.failed, f"{page.name}: {outcome}"


if __name__ == "__main__":
    check(Path(sys.argv[1]))
