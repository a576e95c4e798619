"""How a result looks in a notebook."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Resolved, Sentence, Simplified

TOKEN = re.compile(r"\w+|\s+|.")
# See-through, so that they suit light and dark themes.
ADDED = "background:rgba(46,160,67,.25)"
REMOVED = "background:rgba(248,81,73,.25)"


def changes(result: Simplified) -> str:
    """The text, with removed words struck out and new ones underlined."""
    parts, done = [], 0
    for sentence in result.sentences:
        if sentence.changed:
            parts += [escape(result.source[done : sentence.start]), _difference(sentence)]
            done = sentence.end
    return _block([*parts, escape(result.source[done:])])


def referents(result: Resolved) -> str:
    """The text, with the name of its referent after each resolved pronoun."""
    parts, done = [], 0
    for pronoun in result.pronouns:
        if pronoun.status == "resolved" and pronoun.entity is not None:
            name = escape(result.entities[pronoun.entity].name)
            title = f"confidence {pronoun.confidence:.2f}"
            parts.append(escape(result.source[done : pronoun.end]))
            parts.append(f' <ins style="{ADDED}" title="{title}">[{name}]</ins>')
            done = pronoun.end
    return _block([*parts, escape(result.source[done:])])


def _difference(sentence: Sentence) -> str:
    old = TOKEN.findall(sentence.source)
    new = TOKEN.findall(" ".join(own.text for own in sentence.outputs))
    parts = []
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=False)
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        before = escape("".join(old[old_start:old_end]))
        after = escape("".join(new[new_start:new_end]))
        if kind == "equal":
            parts.append(before)
            continue
        if before:
            parts.append(f'<del style="{REMOVED}">{before}</del>')
        if after:
            parts.append(f'<ins style="{ADDED}">{after}</ins>')
    rules = dict.fromkeys(rule for output in sentence.outputs for rule in output.rules)
    return f'<span title="{escape(", ".join(rules) or "pronouns")}">{"".join(parts)}</span>'


def _block(parts: list[str]) -> str:
    # The classes stop a notebook from reading the text between two dollar signs as mathematics.
    return (
        '<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap;line-height:1.6">'
        f"{''.join(parts)}</div>"
    )
