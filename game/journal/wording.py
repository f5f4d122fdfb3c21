"""Stored text as it reads today."""

from hashlib import sha256

from django.utils.safestring import SafeString

from game.journal.markdown import as_html
from rules.text.mentions import Names
from rules.text.spelling import Parts, refs_among, spelt

# Any of these in a name would end it.
_ROUNDED = str.maketrans("[]|", "()/")


def fingerprint(text: str) -> str:
    """An editing form carries this, to tell whether the text has changed since the form was drawn."""
    return sha256(text.encode()).hexdigest()[:16]


def line_today(text: str, mentions: Parts | None, names: Names) -> str:
    return spelt(mentions, names) if mentions else text


def writing_today(text: str, mentions: Parts | None, names: Names) -> str:
    """Only what is inside a [[link]] can change."""
    linked = {ref: names[ref].translate(_ROUNDED) for ref in refs_among(mentions) if ref in names}
    return line_today(text, mentions, linked)


def links_today(mentions: Parts | None, names: Names) -> tuple[tuple[str, str], ...]:
    """Each link's words and reference, in order."""
    pairs = (part for part in mentions or () if not isinstance(part, str))
    return tuple((writing_today("", [pair], names), pair[0]) for pair in pairs)


def writing_html(text: str, mentions: Parts | None, names: Names, notes: str) -> SafeString:
    return as_html(writing_today(text, mentions, names), notes, links_today(mentions, names))
