"""Stored text as it reads today."""

from hashlib import sha256

from django.utils.safestring import SafeString

from game.journal.markdown import LinkRefs, as_html
from rules.text.mentions import Names, Ref
from rules.text.spelling import Parts, refs_among, spelt
from rules.world.hexes import place_ref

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


def links_today(mentions: Parts | None, names: Names) -> LinkRefs:
    pairs = (part for part in mentions or () if not isinstance(part, str))
    return tuple((writing_today("", [pair], names), pair[0]) for pair in pairs)


def writing_and_links(text: str, mentions: Parts | None, names: Names) -> tuple[str, LinkRefs]:
    return writing_today(text, mentions, names), links_today(mentions, names)


def writing_html(text: str, mentions: Parts | None, names: Names, notes: str) -> SafeString:
    return as_html(writing_today(text, mentions, names), notes, links_today(mentions, names))


def numbered_place(name: str) -> Ref | None:
    """The hex that a link such as [[0306]] names."""
    return place_ref(int(name)) if name.isdecimal() and len(name) <= 4 else None
