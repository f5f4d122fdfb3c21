"""Mentions in text that a player may have typed, whose other words must stay exactly as they are.

Such text is kept in its saved form, as `mentions.to_json` gives it.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rules.text.mentions import Names, Ref, joined

# Words, and [reference, name] pairs. A name is a string, or more parts.
Parts = list[Any]

_TOKEN = re.compile(r"\w+|[^\w\s]")
_MID_SENTENCE = re.compile(r"[a-z] $")
_WORD = re.compile(r"\w")
# Code comes first, so that brackets inside it are passed over.
_CODE_OR_LINK = re.compile(r"(?<!`)(`{1,9})(?!`)(?s:.*?)(?<!`)\1(?!`)|\[\[ *([^\[\]\n]{1,200})\]\]")


def small_the(name: str) -> str:
    """Inside a sentence, The Crow Downs are written with a small t."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def spelt(parts: Parts | str, names: Names) -> str:
    """With today's names."""
    if isinstance(parts, str):
        return parts
    text = ""
    for part in parts:
        words = part if isinstance(part, str) else names.get(part[0]) or spelt(part[1], names)
        if words.startswith("The ") and words[4:5].isupper() and _MID_SENTENCE.match(text[-2:]):
            words = small_the(words)
        text += words
    return text


def refs_among(parts: Parts | str | None) -> Iterator[Ref]:
    for part in parts if isinstance(parts, list) else ():
        if not isinstance(part, str):
            yield Ref(part[0])
            yield from refs_among(part[1])


def links_in(text: str) -> Iterator[tuple[int, str]]:
    """The name inside each [[link]] or [[link|other words]], and where it starts."""
    for found in _CODE_OR_LINK.finditer(text) if "[[" in text else ():
        if name := (found[2] or "").partition("|")[0].rstrip():
            yield found.start(2), name


def with_links(text: str, known: Mapping[str, Parts]) -> Parts | None:
    """`known` has a [reference, name] pair for each name, in folded case. None if no link is known."""
    links = ((at, name) for at, name in links_in(text) if name.casefold() in known)
    return _split(text, ((at, name, known[name.casefold()]) for at, name in links))


def without_brackets(text: str, known: Mapping[str, str]) -> str:
    """Each [[link]] as its words alone, or as the mention that `known` has for that name in folded case."""
    pieces, end = [], 0
    for found in (found for found in _CODE_OR_LINK.finditer(text) if found[2]):
        name, _, words = (part.strip() for part in found[2].partition("|"))
        pieces += [text[end : found.start()], words or known.get(name.casefold(), name)]
        end = found.end()
    return joined([*pieces, text[end:]])


class NameFinder:
    """Finds whole names in plain text, at a cost that does not grow with their number."""

    def __init__(self, known: Mapping[str, Parts]) -> None:
        """`known` has a [reference, name] pair for each name."""
        inner = {small_the(name): pair for name, pair in known.items() if name.startswith("The ")}
        self._known = {**inner, **known}
        self._starting: dict[str, list[str]] = {}
        # Longest first, so that Upper Dray Hill is not taken for Upper Dray.
        for name in sorted(self._known, key=len, reverse=True):
            if first := _TOKEN.match(name):
                self._starting.setdefault(first[0], []).append(name)

    def __call__(self, text: str) -> Parts | None:
        """None if it names nothing."""
        return _split(text, self._found(text))

    def _found(self, text: str) -> Iterator[tuple[int, str, Parts]]:
        end = 0
        for token in _TOKEN.finditer(text):
            at = token.start()
            for name in self._starting.get(token[0], ()) if at >= end else ():
                if text.startswith(name, at) and not _WORD.match(text, at + len(name)):
                    yield at, name, self._known[name]
                    end = at + len(name)
                    break


def _split(text: str, found: Iterator[tuple[int, str, Parts]]) -> Parts | None:
    parts: Parts = []
    end = 0
    for at, name, (ref, own) in found:
        # The same name keeps the capitals that it was written with.
        same = isinstance(own, str) and own.casefold() == name.casefold()
        parts += [text[end:at], [ref, name if same else own]]
        end = at + len(name)
    return [part for part in (*parts, text[end:]) if part] if parts else None
