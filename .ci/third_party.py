"""Prints the notices of the libraries inside the binary, for `plainly licenses`.

python3 .ci/third_party.py > crates/cli/THIRD_PARTY.txt

Given a package, prints the notices of the libraries that it adds to those:

python3 .ci/third_party.py plainly-python > python/THIRD_PARTY.txt
"""

import json
import re
import subprocess
import sys
from pathlib import Path

NOTICE_FILES = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
HOLDER = re.compile(r"^\s*(Copyright (?:\(c\)|©|\d).*\w.*)$", re.MULTILINE | re.IGNORECASE)


def cargo(arguments: str) -> str:
    command = ["cargo", *arguments.split(), "--locked", "--quiet"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def libraries(package: str) -> set[tuple[str, ...]]:
    tree = cargo(
        f"tree --package {package} --edges normal,no-proc-macro --target all --prefix none"
    )
    return {tuple(line.split()[:2]) for line in tree.splitlines()}


def main() -> None:
    linked = libraries("plainly-cli")
    if len(sys.argv) > 1:
        linked = libraries(sys.argv[1]) - linked
    print("This program includes these Rust libraries. The MIT and Apache terms are given above.\n")
    packages = json.loads(cargo("metadata --format-version 1"))["packages"]
    for package in sorted(packages, key=lambda own: (own["name"], own["version"])):
        if package["source"] is None or (package["name"], f"v{package['version']}") not in linked:
            continue
        folder = Path(package["manifest_path"]).parent
        files = sorted(own for own in folder.iterdir() if NOTICE_FILES.match(own.name))
        texts = [own.read_text(errors="replace") for own in files if own.is_file()]
        licence: str = package["license"]
        print(f"{package['name']} {package['version']}: {licence}")
        if " AND " in licence or not re.search("MIT|Apache-2.0", licence):
            print(*texts, sep="\n")
        else:
            for holder in sorted({own.strip() for text in texts for own in HOLDER.findall(text)}):
                print(f"    {holder}")


if __name__ == "__main__":
    main()
