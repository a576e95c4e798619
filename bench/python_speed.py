"""Times the Python package's batch method against the command, on the paragraphs of some texts.

python bench/python_speed.py [--job standalone] [--threads N] TEXT_FILE...
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

BINARY = Path(__file__).resolve().parent.parent / "target/release/plainly"
ROUNDS = 3
BATCH = """
import json, sys, plainly
job, threads = sys.argv[1:]
many = getattr(plainly.Pipeline(threads=int(threads)), job + "_many")
for result in many(json.loads(line)["text"] for line in sys.stdin):
    print(result.to_json() if job == "resolve" else result.text)
"""


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], records: bytes) -> tuple[float, float]:
    """Seconds on the clock and on the processors, from launch to exit."""
    clock, processor = time.perf_counter(), processor_seconds()
    subprocess.run(command, input=records, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - clock, processor_seconds() - processor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--job", default="standalone")
    parser.add_argument("--threads", default="2")
    given = parser.parse_args()
    texts = [own for path in given.files for own in path.read_text("utf-8").split("\n\n")]
    records = "".join(json.dumps({"text": own}) + "\n" for own in texts).encode()
    words = sum(len(own.split()) for own in texts)
    commands = {
        "command": [str(BINARY), given.job, "--from", "jsonl", "--threads", given.threads],
        "Python": [sys.executable, "-c", BATCH, given.job, given.threads],
    }
    rounds = [[timed(own, records) for own in commands.values()] for _ in range(ROUNDS)]
    print(f"{words:,} words in {len(texts):,} texts; words a second, best of {ROUNDS}")
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        clock, processor = (words / min(own) for own in zip(*times, strict=True))
        print(f"{name:8} {clock:8,.0f} by the clock {processor:8,.0f} by processor time")


if __name__ == "__main__":
    main()
