"""Reads each coreference corpus as raw text with labelled spans."""

import csv
import gzip
import io
import json
import re
import tarfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

Span = tuple[int, int]
HERE = Path(__file__).resolve().parent
LABELS = HERE / "labels.jsonl"
THIRD_PERSON = re.compile(r"\b(he|him|his|she|her|it|its|they|them|their)\b", re.IGNORECASE)
PRONOUN = re.compile(r"\b(it|its|itself|they|them|their|themselves)\b", re.IGNORECASE)


@dataclass
class Text:
    corpus: str
    text: str
    entities: list[list[Span]] = field(default_factory=list)
    expletive: list[Span] = field(default_factory=list)
    deictic: list[Span] = field(default_factory=list)
    # The entities that make up an entity with a split antecedent, all by index.
    members: dict[int, list[int]] = field(default_factory=dict)
    # GAP's question: a pronoun, then each name with whether it is meant.
    question: tuple[Span, list[tuple[Span, bool]]] | None = None


def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")


def _archive(path: Path) -> dict[str, str]:
    with tarfile.open(path) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {name: file.read().decode(errors="replace") for name, file in files if file}


class _Chains:
    """Collects mentions from marks such as `(3` and `3)`."""

    def __init__(self) -> None:
        self.open: dict[str, list[int]] = defaultdict(list)
        self.spans: dict[str, list[Span]] = defaultdict(list)

    def mark(self, marks: str, word: Span) -> None:
        for opens, name, closes in re.findall(r"(\(?)(\d+)[^()|]*(\)?)", marks):
            if opens:
                self.open[name].append(word[0])
            if closes:
                self.spans[name].append((self.open[name].pop(), word[1]))


def gum(data: Path, part: str) -> list[Text]:
    source = "\n".join(_lines(data / "treebanks" / f"gum-open-{part}.conllu.gz"))
    return [_gum_document(document) for document in source.split("# newdoc")[1:]]


def _gum_document(source: str) -> Text:
    own, chains = Text("gum", ""), _Chains()
    splits: dict[str, list[str]] = defaultdict(list)
    joined_until, space_after_joined = 0, True
    for line in source.split("\n"):
        columns = line.split("\t")
        if line == "# newpar" and own.text:
            own.text = own.text.rstrip() + "\n\n"
        if len(columns) != 10 or "." in columns[0]:
            joined_until *= bool(line)
            continue
        notes = dict(note.partition("=")[::2] for note in columns[9].split("|"))
        if "-" in columns[0]:
            joined_until = int(columns[0].split("-")[1])
            space_after_joined = "SpaceAfter" not in notes
            continue
        word = (len(own.text), len(own.text) + len(columns[1]))
        place = int(columns[0])
        space = "SpaceAfter" not in notes and place > joined_until
        own.text += columns[1] + " " * (space or place == joined_until and space_after_joined)
        chains.mark(notes.get("Entity", ""), word)
        for member, whole in re.findall(r"(\d+)<(\d+)", notes.get("SplitAnte", "")):
            splits[whole].append(member)
        if columns[7] == "expl":
            own.expletive.append(word)
    names = list(chains.spans)
    own.entities = list(chains.spans.values())
    own.members = {names.index(k): [names.index(m) for m in v] for k, v in splits.items()}
    return own


def litbank(data: Path, part: str) -> list[Text]:
    source = "\n".join(_lines(data / "coreference" / f"litbank-{part}.conll.gz"))
    texts = []
    for document in source.split("#begin document")[1:]:
        text, chains, glued, quoted = "", _Chains(), True, False
        for columns in (line.split("\t") for line in document.split("\n")[1:] if "\t" in line):
            form = columns[3]
            quoted = not quoted if form == '"' else quoted
            closes = re.fullmatch(r"[.,;:!?)”’]+|n['’]t|['’](s|d|ll|m|re|ve)", form)
            text += "" if glued or closes or form == '"' and not quoted else " "
            chains.mark(columns[-1], (len(text), len(text) + len(form)))
            text += form
            glued = form in "(“‘" or form == '"' and quoted
        texts.append(Text("litbank", text, list(chains.spans.values())))
    return texts


def craft(data: Path) -> list[Text]:
    """Only the paragraphs that are rich in pronouns: the rest would swamp the other corpora."""
    files = _archive(data / "coreference" / "craft-train-coref.tar.gz")
    texts = []
    for name in sorted(name for name in files if name.endswith(".xml")):
        root = ElementTree.fromstring(files[name])
        spans: dict[str, Span] = {}
        empty: list[Span] = []
        identities = set()
        for note in root.iter("annotation"):
            parts = [(int(s.attrib["start"]), int(s.attrib["end"])) for s in note.iter("span")]
            kinds = [kind.attrib["id"] for kind in note.iter("class")]
            if len(parts) == 1:
                spans[note.attrib["id"]] = parts[0]
                empty += parts if kinds == ["Nonreferential pronoun"] else []
            if kinds == ["IDENTITY chain"]:
                identities.add(note.attrib["id"])
        notes = {node.attrib["id"]: node.attrib["annotation"] for node in root.iter("vertex")}
        chains: dict[str, list[Span]] = defaultdict(list)
        for link in root.iter("triple"):
            chain, mention = notes[link.attrib["subject"]], notes[link.attrib["object"]]
            if chain in identities and mention in spans:
                chains[chain].append(spans[mention])
        whole = Text(
            "craft", files[f"articles/txt/{Path(name).stem}.txt"], [*chains.values()], empty
        )
        for paragraph in re.finditer(r".+", whole.text):
            if 45 * len(PRONOUN.findall(paragraph[0])) >= len(paragraph[0].split()) > 30:
                texts.append(_excerpt(whole, *paragraph.span()))
    return texts


def _excerpt(whole: Text, start: int, end: int) -> Text:
    def inside(spans: list[Span]) -> list[Span]:
        return [(a - start, b - start) for a, b in spans if start <= a and b <= end]

    entities = [own for spans in whole.entities if (own := inside(spans))]
    return Text(whole.corpus, whole.text[start:end], entities, inside(whole.expletive))


def gap(data: Path, part: str) -> dict[str, Text]:
    source = io.StringIO("\n".join(_lines(data / "coreference" / f"gap-{part}.tsv.gz")))
    texts = {}
    for row in csv.DictReader(source, delimiter="\t", quoting=csv.QUOTE_NONE):
        pronoun, a, b = (
            (int(row[f"{key}-offset"]), int(row[f"{key}-offset"]) + len(row[key]))
            for key in ("Pronoun", "A", "B")
        )
        names = [(a, row["A-coref"] == "TRUE"), (b, row["B-coref"] == "TRUE")]
        texts[row["ID"]] = Text("gap", row["Text"], question=(pronoun, names))
    return texts


def gap_and_labelled(data: Path) -> list[Text]:
    """GAP's training passages, and the excerpts whose pronouns `labels.jsonl` resolves."""
    passages = gap(data, "development")
    masc = _archive(data / "coreference" / "masc-train-coref.tar.gz")
    texts = []
    for row in map(json.loads, LABELS.read_text().splitlines()):
        folder, name = row["source"].split("/", 1)
        if folder == "gap":
            own = passages.pop(name)
        else:
            path = HERE.parent / "prose" / name if folder == "own" else data / row["source"]
            whole = masc[name] if folder == "masc" else path.read_bytes().decode()
            own = Text("", whole[row["start"] : row["end"]])
        own.corpus = "labelled"
        own.entities = [[(a, b) for a, b in spans] for spans in row["entities"]]
        own.expletive = [(a, b) for a, b in row.get("expletive", [])]
        own.deictic = [(a, b) for a, b in row.get("deictic", [])]
        own.members = {int(whole): parts for whole, parts in row.get("members", {}).items()}
        texts.append(own)
    return texts + list(passages.values())


def unlabelled(data: Path) -> list[Text]:
    """Pronouns for the teacher alone: the rest of MASC, and WikiSplit's pairs of sentences."""
    used = {json.loads(line)["source"] for line in LABELS.read_text().splitlines()}
    masc = _archive(data / "coreference" / "masc-train-coref.tar.gz")
    texts = [
        own
        for name, own in sorted(masc.items())
        if name.endswith(".txt") and f"masc/{name}" not in used
    ]
    rows = [
        json.loads(own) for own in _lines(data / "simplification/wikisplit-train.jsonl.gz") if own
    ]
    texts += [" ".join(row["references"][0]) for row in rows]
    rich = [own for own in texts if 50 * len(THIRD_PERSON.findall(own)) >= len(own.split())]
    return [Text("unlabelled", own) for own in rich]


def written() -> list[Text]:
    lines = (HERE / "passages.txt").read_text(encoding="utf-8").splitlines()
    return [_written(line) for line in lines if line and not line.startswith("#")]


def _written(line: str) -> Text:
    text = ""
    unclosed: list[tuple[str, int]] = []
    spans: dict[str, list[Span]] = defaultdict(list)
    for name, closes, plain in re.findall(r"\[([\dXDN+]+) |(\])|([^][]+)", line):
        if name:
            unclosed.append(("+".join(sorted(name.split("+"))), len(text)))
        elif closes:
            name, start = unclosed.pop()
            # Unnamed people are told apart only by their pronoun's first letters.
            kind = {"s": "she", "t": "they", "i": "it"}.get(text[start].lower(), "he")
            kind = "she" if text[start:].lower().startswith("her") else kind
            spans[f"N {kind}" if name == "N" else name].append((start, len(text)))
        text += plain
    expletive, deictic = spans.pop("X", []), spans.pop("D", [])
    names = list(spans)
    members = {
        index: [names.index(part) for part in name.split("+") if part in names]
        for index, name in enumerate(names)
        if "+" in name
    }
    return Text("written", text, list(spans.values()), expletive, deictic, members)
