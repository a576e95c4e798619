"""Measures how much `plainly simplify` rewrites, and draws a sample for someone to judge.

python3 bench/audit.py DATA --seed N --sample sample.txt [OPTIONS FOR PLAINLY]
"""

import argparse
import gzip
import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BINARY = Path(__file__).resolve().parent.parent / "target/release/plainly"
# No model is trained on these files.
AUDIT_POOL = {
    "health": ["medlineplus-topics-2.txt", "nhlbi-topics.txt"],
    "legal": ["github-contracts.txt", "us-source-code-policy.txt"],
    "literature": ["wells-*.txt", "james-*.txt", "melville-*.txt"],
    "news": ["onestop-advanced-[34].txt"],
    "wikipedia": ["al*.txt", "ap*.txt"],
}
LONG = 25
CHANGED_PER_REGISTER = 40
UNCHANGED_PER_REGISTER = 10
# What a rewrite may drop or add. Written apart from the engine's lists, so that it can catch them.
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an another the this these that he she it they them there s is are was were do does did
        in with and but so also then meanwhile after before because since as well although though
        even whereas while whilst who whom whose which where when among such""",
    )
)


@dataclass
class Sentence:
    source: str
    outputs: list[str]
    rules: list[str]
    # Each inflected word and replaced pronoun, with what stands for it.
    inflections: list[tuple[str, str]]
    before: str
    after: str
    # The next sentence's rewrite, if it names a pronoun that this split would capture.
    named_after: str

    @property
    def is_long(self) -> bool:
        return sum(any(map(str.isalnum, run)) for run in self.source.split()) > LONG

    def conserves_words(self) -> bool:
        def words(text: str) -> set[str]:
            return set(re.findall(r"\w+", text.lower()))

        lost = words(self.source) - words(" ".join(self.outputs))
        added = words(" ".join(self.outputs)) - words(self.source)
        for old, new in self.inflections:
            lost, added = lost - words(old), added - words(new)
        return lost | added <= FUNCTION_WORDS


def run(command: str, text: str, *options: str) -> dict[str, Any]:
    """The result object. Notes on long sentences are dropped, and errors are not."""
    arguments = [str(BINARY), command, "--json", *options]
    done = subprocess.run(arguments, input=text.encode(), capture_output=True, check=False)
    if done.returncode:
        sys.exit(done.stderr.decode())
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def with_names(sentence: dict[str, Any]) -> str:
    outputs = sentence["outputs"]
    has_name = any(piece["kind"] == "referent" for own in outputs for piece in own["pieces"])
    return " ".join(own["text"] for own in outputs) if has_name else ""


def simplify(text: str, options: list[str]) -> list[Sentence]:
    found = run("simplify", text, *options)["sentences"]
    sources = ["", *(sentence["source"] for sentence in found), ""]
    named = [*map(with_names, found), ""]
    return [
        Sentence(
            sentence["source"],
            [output["text"] for output in sentence["outputs"]],
            sorted({rule for output in sentence["outputs"] for rule in output["rules"]}),
            [
                (text[piece["start"] : piece["end"]], piece["text"])
                for output in sentence["outputs"]
                for piece in output["pieces"]
                if piece["kind"] == "inflected"
            ]
            + [
                (text[slice(*piece["pronoun"])], piece["text"])
                for output in sentence["outputs"]
                for piece in output["pieces"]
                if piece["kind"] == "referent"
            ],
            sources[index],
            sources[index + 2],
            named[index + 1],
        )
        for index, sentence in enumerate(found)
    ]


def treebank_paragraphs(path: Path) -> str:
    text = ""
    for line in gzip.decompress(path.read_bytes()).decode().splitlines():
        if line.startswith(("# newpar", "# newdoc")):
            text = text.rstrip() + "\n\n"
        elif line.startswith("# text = "):
            text += line.removeprefix("# text = ") + " "
    return text


def report(name: str, sentences: list[Sentence]) -> None:
    long = [sentence for sentence in sentences if sentence.is_long]
    split = sum(len(sentence.outputs) > 1 for sentence in long)
    changed = [sentence for sentence in sentences if sentence.rules]
    faults = [sentence for sentence in changed if not sentence.conserves_words()]
    print(
        f"{name:12} {split:5} of {len(long):5} long sentences split ({split / len(long):.1%});"
        f" {len(faults)} of {len(changed)} rewrites lose or add a word"
    )
    for fault in faults:
        print("   ", fault.source, "=>", *fault.outputs)


def write_sample(pool: dict[str, list[Sentence]], seed: int, path: Path) -> None:
    """The rules go to a file of their own, which the judge must not see."""
    draw = random.Random(seed)
    changed, unchanged = [], []
    for sentences in pool.values():
        changed += draw.sample([s for s in sentences if s.rules], CHANGED_PER_REGISTER)
        left = [s for s in sentences if s.is_long and not s.rules]
        unchanged += draw.sample(left, UNCHANGED_PER_REGISTER)
    items = [
        f"#{number}\nBEFORE: {own.before}\nSOURCE: {own.source}\n"
        f"OUTPUT: {' '.join(own.outputs)}\nAFTER: {own.after}\n"
        + (f"AFTER, AS REWRITTEN: {own.named_after}\n" if own.named_after else "")
        for number, own in enumerate(changed, 1)
    ]
    items += [f"#U{number}\nLEFT ALONE: {own.source}\n" for number, own in enumerate(unchanged, 1)]
    path.write_text("\n".join(items), encoding="utf-8")
    rules = {number: own.rules for number, own in enumerate(changed, 1)}
    path.with_suffix(".rules.json").write_text(json.dumps(rules))
    print("Rules in the sample:", dict(Counter(rule for own in changed for rule in own.rules)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds prose/ and treebanks/")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", type=Path, help="write an audit sample to this file")
    arguments, options = parser.parse_known_args()

    everything: list[Sentence] = []
    pool: dict[str, list[Sentence]] = {}
    for register, patterns in AUDIT_POOL.items():
        own: list[Sentence] = []
        for path in sorted((arguments.data / "prose" / register).glob("*.txt")):
            sentences = simplify(path.read_bytes().decode(), options)
            own += sentences
            if any(path.match(pattern) for pattern in patterns):
                pool.setdefault(register, []).extend(sentences)
        report(register, own)
        everything += own
    report("all prose", everything)
    gum = arguments.data / "treebanks/gum-open-dev.conllu.gz"
    report("GUM dev", simplify(treebank_paragraphs(gum), options))
    if arguments.sample:
        write_sample(pool, arguments.seed, arguments.sample)


if __name__ == "__main__":
    main()
