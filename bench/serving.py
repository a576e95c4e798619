"""Keeps many clients asking `plainly serve` on this machine, and checks every answer. Linux only.

python3 bench/serving.py TEXT_FILE
"""

import argparse
import http.client
import json
import re
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from speed import BINARY

JOBS = ("simplify", "standalone", "resolve")


def megabytes(process: int, measure: str) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split(f"{measure}:")[1].split()[0]) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="its first 60 paragraphs are the requests")
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    texts = arguments.text.read_text(encoding="utf-8").split("\n\n")[:60]
    bodies = [json.dumps({"text": text}) for text in texts]
    cases = []
    for job in JOBS:
        command = [str(BINARY), job, "--json", "--from", "jsonl", "--no-config"]
        lines = subprocess.check_output(command, input="\n".join(bodies).encode()).splitlines()
        cases += [
            (job, own, json.loads(line)[job]) for own, line in zip(bodies, lines, strict=True)
        ]

    server = subprocess.Popen([BINARY, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True)
    port = int(re.findall(r":(\d+)/", server.stderr.readline() if server.stderr else "")[0])
    end = time.monotonic() + arguments.seconds

    def client(turn: int) -> Counter[str]:
        connection, outcomes = http.client.HTTPConnection("127.0.0.1", port), Counter[str]()
        while time.monotonic() < end:
            job, body, wanted = cases[turn % len(cases)]
            turn += 7
            try:
                connection.request("POST", f"/v1/{job}", body)
                outcomes["right" if json.load(connection.getresponse()) == wanted else "wrong"] += 1
            except (OSError, http.client.HTTPException):
                outcomes["dropped"] += 1
                connection.close()
        return outcomes

    try:
        with ThreadPoolExecutor(arguments.clients) as pool:
            clients = pool.map(client, range(arguments.clients))
            time.sleep(arguments.seconds / 4)
            early = megabytes(server.pid, "VmHWM")
            total = sum(clients, Counter[str]())
        print(*(f"{total[name]} {name}" for name in ("right", "wrong", "dropped")), sep=", ")
        print(f"Peak memory: {early:.0f} MB a quarter of the way in,", end=" ")
        print(f"{megabytes(server.pid, 'VmHWM'):.0f} MB at the end")
    finally:
        server.terminate()


if __name__ == "__main__":
    main()
