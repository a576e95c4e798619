"""Runs the Python examples of a Markdown page, and checks what the `pycon` ones print."""

import doctest
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check(page: Path, **names: object) -> None:
    def blocks(language: str) -> list[str]:
        return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))

    assert blocks("python") or blocks("pycon"), f"{page.name} has no examples"
    for script in blocks("python"):
        exec(script, names)
    session = "\n".join(blocks("pycon"))
    examples = doctest.DocTestParser().get_doctest(session, names, page.name, None, 0)
    assert not doctest.DocTestRunner().run(examples).failed, f"{page.name} is out of date"


if __name__ == "__main__":
    check(Path(sys.argv[1]))
