"""Checks the formats on real files and on degenerate ones, and measures streaming. Linux only.

python3 bench/formats.py FOLDER_OF_PROSE
"""

import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

PLAINLY = Path(__file__).parent.parent / "target/release/plainly"
MEMORY_CAP = 2 << 30
COMMANDS = ["simplify", "standalone", "resolve", "parse", "check"]
WORD = '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">'


def run(*arguments: str | Path) -> tuple[int, float, float]:
    """The exit status, CPU seconds and peak megabytes of one run, on one thread under the cap."""
    child = subprocess.Popen(
        [PLAINLY, *arguments, "--threads", "1", "--no-config"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP)),
    )
    peak = 0
    # The kernel's own count for a child would include this script's memory before the exec.
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        lines = Path(f"/proc/{child.pid}/status").read_text().splitlines()
        peak = max([peak] + [int(line.split()[1]) for line in lines if line.startswith("VmHWM")])
        time.sleep(0.005)
    _, status, usage = ended
    return os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, peak / 1024


def round_trips(folder: Path) -> None:
    paths = [own for own in folder.rglob("*") if own.suffix in {".txt", ".md", ".html", ".xhtml"}]
    command = [str(PLAINLY), "simplify", "--rules", "none"]
    same = sum(
        subprocess.run([*command, path], capture_output=True).stdout == path.read_bytes()
        for path in paths
    )
    print(f"{same} of {len(paths)} files come back byte for byte")


def docx(body: str) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"{WORD}<w:body>{body}</w:body></w:document>")
    return file.getvalue()


def degenerate() -> Iterator[tuple[str, bytes]]:
    texts = {
        "word": "a" * 5_000_000,
        "no-stop": "the cat sat on it " * 3000,
        "brackets": "(" * 200_000,
        "square-brackets": "[" * 200_000,
        "tags": "<b>" * 300_000 + "a",
        "blocks": "<div>" * 300_000 + "a",
        "lines": "Go\n" * 50_000,
    }
    for name, text in texts.items():
        for extension in ["txt", "md", "html"]:
            yield f"{name}.{extension}", text.encode()
        yield f"{name}.jsonl", json.dumps({"text": text}).encode()
        yield f"{name}.csv", f'text\n"{text}"'.encode()
        escaped = text.replace("<", "&lt;")
        yield f"{name}.docx", docx(f"<w:p><w:r><w:t>{escaped}</w:t></w:r></w:p>")
    yield "nested.docx", docx("<w:sdt>" * 300_000)
    yield "bomb.docx", docx(" " * 200_000_000)
    for extension in ["txt", "md", "html", "jsonl", "csv", "docx", "pdf", "conllu"]:
        yield f"binary.{extension}", PLAINLY.read_bytes()[:5_000_000]


def hard_cases(scratch: Path) -> None:
    runs = []
    for name, content in degenerate():
        (scratch / name).write_bytes(content)
        runs += [(*run(command, scratch / name), command, name) for command in COMMANDS]
    crashes = [own for own in runs if own[0] not in (0, 1, 2)]
    print(f"{len(runs)} runs on degenerate input; crashes: {crashes}")
    for status, seconds, _, command, name in sorted(runs, key=lambda own: -own[1])[:5]:
        print(f"  {seconds:.1f} s, exit {status}: {command} {name}")
    print(f"  most memory: {max(own[2] for own in runs):.0f} MB")


def streaming(folder: Path, scratch: Path) -> None:
    text = max(folder.rglob("*.txt"), key=lambda own: own.stat().st_size).read_text()[:250_000]
    records = "".join(json.dumps({"text": own}) + "\n" for own in text.split("\n\n"))
    for times in (1, 10):
        (scratch / "records.jsonl").write_text(records * times)
        status, _, peak = run("simplify", scratch / "records.jsonl")
        print(f"{len(records) * times / 1e6:.2f} MB of JSONL: exit {status}, peak {peak:.1f} MB")


def main() -> None:
    folder = Path(sys.argv[1])
    round_trips(folder)
    with tempfile.TemporaryDirectory() as scratch:
        hard_cases(Path(scratch))
        streaming(folder, Path(scratch))


if __name__ == "__main__":
    main()
