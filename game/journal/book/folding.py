"""Text as a search sees it: without case, accents, or any difference between quotation marks."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from zlib import crc32

from django.db.models import QuerySet

from game.journal.models import Entry, Kind
from rules.text.spelling import refs_among, spelt

_PLAINER = str.maketrans(
    dict(zip("‘’‚ʼ“”„–—øłđı", "''''\"\"\"--oldi", strict=True)) | {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}
)
_ACCENT = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAINER)


def marked(text: str, words: Iterable[str]) -> list[tuple[str, bool]]:
    """Its pieces, each with whether it is one of these folded words."""
    letters = [fold(letter) for letter in text]
    origins = [at for at, folded in enumerate(letters) for _ in folded]
    found = re.finditer("|".join(map(re.escape, words)), "".join(letters))
    hits = {at for each in found for at in origins[each.start() : each.end()]}
    runs = groupby(enumerate(text), lambda pair: pair[0] in hits)
    return [("".join(letter for _, letter in run), hit) for hit, run in runs]


def ref_token(ref: str) -> str:
    """Stands for a reference among the words, in letters that nobody types, so a new name can find it."""
    number = crc32(ref.encode())
    return "".join(chr(0xE000 + (number >> shift) % 2048) for shift in (0, 11, 22))


def index(entries: QuerySet[Entry]) -> tuple[str, str]:
    """All of their words, once each; and a line for each entry, with its id, a tab and its words."""
    found = dict(_words(entries))
    every = dict.fromkeys(word for words in found.values() for word in words)
    lines = "\n".join(f"{key}\t{' '.join(words)}" for key, words in found.items())
    return " ".join(every) or " ", lines


def _words(entries: QuerySet[Entry]) -> Iterator[tuple[int, dict[str, None]]]:
    """Dice go with the line that they led up to, or until there is one, with the entry before."""
    waiting: list[str] = []
    last: tuple[int, list[str]] | None = None
    rows = entries.exclude(kind__in=[Kind.TAG, Kind.CHAPTER])
    for key, kind, text, mentions, saved in rows.values_list("pk", "kind", "text", "mentions", "events"):
        dice = [spelt(event["text"], {}) for event in json.loads(saved)] if saved else []
        if kind == Kind.DETAIL:
            waiting += dice
            continue
        texts = [text, *dice, *map(ref_token, refs_among(mentions))]
        if kind == Kind.LINE:
            texts, waiting = texts + waiting, []
        last = key, texts
        yield key, dict.fromkeys(fold(" ".join(texts)).split())
    if last and waiting:
        yield last[0], dict.fromkeys(fold(" ".join(last[1] + waiting)).split())
