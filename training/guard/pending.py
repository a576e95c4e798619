"""Lists the rewrites that have no judgement yet, for a reader to judge.

cd training; python -m guard.pending DATA splits
"""

import argparse
from pathlib import Path

from . import names, splits
from .rewrites import judgements

PROGRAMS = Path(__file__).resolve().parents[2] / "target/release"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path)
    options.add_argument("kind", choices=["splits", "names"])
    arguments = options.parse_args()
    if arguments.kind == "splits":
        rewrites = splits.collect(arguments.data, PROGRAMS / "examples/steps")
    else:
        rewrites = names.collect(arguments.data, PROGRAMS)
    known = judgements(arguments.kind)
    for own in (own for own in rewrites if own.fingerprint not in known):
        output = own.after if arguments.kind == "splits" else own.context[1]
        for label, text in (("BEFORE", own.context[0]), ("SOURCE", own.before), ("OUTPUT", output)):
            print(f"{own.fingerprint} {label}:", *text.split())
        print()


if __name__ == "__main__":
    main()
