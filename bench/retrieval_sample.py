"""The text of the retrieval benchmark, and the seeded draw of sentences to ask about.

`python3 bench/retrieval_sample.py DATA` prints the draw. Nothing here uses plainly, so the choice
of sentences cannot favour it.
"""

import random
import re
import sys
from pathlib import Path

FILES = [
    "wikipedia/albert-einstein.txt",
    "wikipedia/aldous-huxley.txt",
    "wikipedia/apollo-11.txt",
    "wikipedia/alaska.txt",
    "news/onestop-advanced-3.txt",
    "news/onestop-advanced-4.txt",
    "health/nhlbi-topics.txt",
    "health/medlineplus-topics-2.txt",
    "literature/wells-war-of-the-worlds.txt",
    "legal/github-contracts.txt",
]
WORDS_PER_FILE = 2500
DRAWN_PER_FILE = 16
SHORTEST = 8
SEED = 7

_ABBREVIATION = r"(?<!\b[A-Z]\.)(?<!\b(?:Mr|Ms|Dr|St|No|Jr)\.)(?<!Mrs\.)"
_GAP = re.compile(rf"(?:(?<=[.?!]){_ABBREVIATION}|(?<=[.?!][\"”’])) +(?=[\"“‘A-Z])|\n+")


def excerpt(data: Path, name: str) -> str:
    """The opening of a file, up to the end of the paragraph that reaches `WORDS_PER_FILE`."""
    kept: list[str] = []
    words = 0
    for paragraph in (data / "prose" / name).read_text(encoding="utf-8").split("\n\n"):
        kept.append(paragraph)
        words += len(paragraph.split())
        if words >= WORDS_PER_FILE:
            break
    return "\n\n".join(kept) + "\n"


def draw(name: str, text: str) -> list[tuple[int, int]]:
    """The spans of randomly chosen statements, which leaves out headings and questions."""
    statements = []
    start = 0
    for gap in _GAP.finditer(text):
        sentence = text[start : gap.start()]
        if len(sentence.split()) >= SHORTEST and sentence.rstrip('"”’)').endswith("."):
            statements.append((start, gap.start()))
        start = gap.end()
    return sorted(random.Random(f"{SEED} {name}").sample(statements, DRAWN_PER_FILE))


def main() -> None:
    for name in FILES:
        text = excerpt(Path(sys.argv[1]), name)
        for start, end in draw(name, text):
            print(name, start, end, text[start:end], sep="\t")


if __name__ == "__main__":
    main()
