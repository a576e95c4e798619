"""Draws lists for a reader to judge.

plainly simplify --rules lists --json FILE... | python3 bench/lists.py SEED [COUNT]
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator


def lists(results: Iterable[str]) -> Iterator[str]:
    """Each sentence that was set out, between its neighbours."""
    for result in results:
        sentences = json.loads(result)["sentences"]
        sources = ["", *(own["source"] for own in sentences), ""]
        for index, sentence in enumerate(sentences):
            if any("lists" in output["rules"] for output in sentence["outputs"]):
                before, source, after = sources[index : index + 3]
                new = " ".join(output["text"] for output in sentence["outputs"]).strip()
                yield f"BEFORE: {before}\nSOURCE: {source}\nOUTPUT: {new}\nAFTER: {after}\n"


def main() -> None:
    seed, count = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100
    found = list(lists(sys.stdin))
    sample = random.Random(seed).sample(found, min(count, len(found)))
    print(f"Drew {len(sample)} of {len(found)} lists", file=sys.stderr)
    for number, own in enumerate(sample, 1):
        print(f"#{number}\n{own}")


if __name__ == "__main__":
    main()
