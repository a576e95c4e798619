"""Compares sentence retrieval by all-MiniLM-L6-v2 over raw and stand-alone sentences.

Run it as `bench/retrieval DATA`, which installs what it needs. docs/retrieval.md has the method.
"""

import argparse
import csv
import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from retrieval_sample import FILES, SEED, draw, excerpt
from tokenizers import Tokenizer, Truncation

BENCH = Path(__file__).resolve().parent
MODEL = "Xenova/all-MiniLM-L6-v2"
LONGEST_INPUT = 256
RESAMPLES = 10_000
THIRD_PERSON = re.compile(
    r"\b(he|him|his|she|her|hers|it|its|they|them|their|theirs)\b", re.IGNORECASE
)

# The benchmark's packages are not installed where types are checked.
# mypy: disable-error-code="import-not-found, import-untyped"
Array = Any


@dataclass(frozen=True)
class Sentence:
    file: str
    start: int
    end: int
    source: str
    outputs: list[str]


@dataclass(frozen=True)
class Question:
    file: str
    start: int
    end: int
    text: str

    def is_answered_by(self, sentence: Sentence) -> bool:
        """The draw may cut sentences differently, so most of the shorter span must be shared."""
        shared = min(self.end, sentence.end) - max(self.start, sentence.start)
        shorter = min(self.end - self.start, sentence.end - sentence.start)
        return self.file == sentence.file and 2 * shared > shorter


class Embedder:
    """Mean-pooled unit vectors, as sentence-transformers makes them."""

    def __init__(self, threads: int) -> None:
        tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        tokenizer.padding = None
        tokenizer.truncation = Truncation(max_length=LONGEST_INPUT)
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self.model = onnxruntime.InferenceSession(
            hf_hub_download(MODEL, "onnx/model.onnx"), options
        )
        self.known: dict[str, Array] = {}

    def embed(self, texts: list[str]) -> Array:
        for text in set(texts) - self.known.keys():
            ids = np.array([self.tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            vector = self.model.run(None, inputs)[0][0].mean(axis=0)
            self.known[text] = vector / np.linalg.norm(vector)
        return np.stack([self.known[text] for text in texts])


def read_questions(texts: dict[str, str]) -> list[Question]:
    with (BENCH / "retrieval_questions.tsv").open(encoding="utf-8", newline="") as table:
        questions = [
            Question(row["file"], int(row["start"]), int(row["end"]), row["question"])
            for row in csv.DictReader(table, delimiter="\t")
        ]
    drawn = [(name, *span) for name, text in texts.items() for span in draw(name, text)]
    if drawn != [(question.file, question.start, question.end) for question in questions]:
        raise SystemExit("The prose files differ from those that the questions were written for.")
    return questions


def standalone(binary: Path, texts: dict[str, str], *flags: str) -> list[Sentence]:
    sentences = []
    for name, text in texts.items():
        command = [str(binary), "standalone", "--json", *flags]
        result = json.loads(subprocess.check_output(command, input=text.encode()))
        for found in result["sentences"]:
            outputs = [output["text"] for output in found["outputs"]]
            sentences.append(Sentence(name, found["start"], found["end"], found["source"], outputs))
    return sentences


def rank_answers(embedder: Embedder, asked: Array, answers: Array, index: list[list[str]]) -> Array:
    """Each answer's rank among source sentences, which score as the best of their entries."""
    scores = np.stack([(asked @ embedder.embed(entries).T).max(axis=1) for entries in index], 1)
    best = np.where(answers, scores, -np.inf).max(axis=1, keepdims=True)
    return 1 + ((scores >= best) & ~answers).sum(axis=1)


def paired_test(gains: Array) -> str:
    """The mean gain, its bootstrap interval, and a two-sided sign-flip test."""
    random = np.random.default_rng(SEED)
    shape = (RESAMPLES, len(gains))
    low, high = np.percentile(random.choice(gains, shape).mean(axis=1), [2.5, 97.5])
    flipped = (random.choice([-1, 1], shape) * gains).mean(axis=1)
    as_extreme = (np.abs(flipped) >= abs(gains.mean()) - 1e-12).sum()
    p = (as_extreme + 1) / (RESAMPLES + 1)
    return f"{gains.mean():+.3f} ({low:+.3f} to {high:+.3f}) | {p:.3f}"


def report(title: str, ranks: dict[str, Array], chosen: Array) -> None:
    print(f"\n{title}: {chosen.sum()}\n")
    print("| Index | Recall at 1 | Recall at 5 | MRR | Gain in MRR (95% interval) | p | Up, down |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    raw = ranks["Raw"][chosen]
    for name, every_rank in ranks.items():
        rank = every_rank[chosen]
        scores = f"{(rank == 1).mean():.1%} | {(rank <= 5).mean():.1%} | {(1 / rank).mean():.3f}"
        moved = f"{(rank < raw).sum()}, {(rank > raw).sum()}"
        change = "| |" if name == "Raw" else f"{paired_test(1 / rank - 1 / raw)} | {moved}"
        print(f"| {name} | {scores} | {change} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, which holds prose/")
    parser.add_argument("--binary", type=Path, default=BENCH.parent / "target/release/plainly")
    parser.add_argument("--threads", type=int, default=0, help="for the model; 0 is all cores")
    arguments = parser.parse_args()

    texts = {name: excerpt(arguments.data, name) for name in FILES}
    questions = read_questions(texts)
    sentences = standalone(arguments.binary, texts)
    unsplit = standalone(arguments.binary, texts, "--rules", "none")
    if [sentence.source for sentence in sentences] != [sentence.source for sentence in unsplit]:
        raise SystemExit("The two runs of plainly found different source sentences.")
    answers = np.array([[q.is_answered_by(sentence) for sentence in sentences] for q in questions])
    if not answers.any(axis=1).all():
        raise SystemExit("A question's span matches no source sentence.")

    indexes = {
        "Raw": [[sentence.source] for sentence in sentences],
        "Stand-alone": [sentence.outputs for sentence in sentences],
        "Stand-alone, rejoined": [[" ".join(sentence.outputs)] for sentence in sentences],
        "Pronouns only": [sentence.outputs for sentence in unsplit],
    }
    embedder = Embedder(arguments.threads)
    asked = embedder.embed([question.text for question in questions])
    ranks = {name: rank_answers(embedder, asked, answers, index) for name, index in indexes.items()}

    changed = np.array([sentence.outputs != [sentence.source] for sentence in sentences])
    print(
        f"{sum(len(text.split()) for text in texts.values())} words;",
        f"{len(sentences)} sentences, of which {changed.sum()} changed,",
        f"became {sum(len(sentence.outputs) for sentence in sentences)};",
        f"{(answers & changed).any(axis=1).sum()} answers changed",
    )
    pronoun = np.array(
        [bool(THIRD_PERSON.search(texts[q.file][q.start : q.end])) for q in questions]
    )
    report("All questions", ranks, np.ones_like(pronoun))
    report("Questions whose sentence has a third-person pronoun", ranks, pronoun)
    report("Other questions", ranks, ~pronoun)


if __name__ == "__main__":
    main()
