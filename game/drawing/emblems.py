"""Ink emblems. Each is one path in a file of its own under static/pictures, which a browser fetches once."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.templatetags.static import static
from django.utils.safestring import SafeString

from rules.combat.monsters import Monster
from rules.engine.words import slug
from rules.world.map import Site
from rules.world.views import KnownSite

# What stands in for a thing that a player's own module adds.
_STAND_INS = {
    "monster": "type/monster",
    "type": "type/monster",
    "class": "type/humanoid",
    "site": "site/landmark",
    "theme": "site/dungeon",
    "service": "service/market",
    "trade": "service/lanes",
    "token": "token/the-orb",
}


def emblem(subject: str | Monster | Site | KnownSite) -> SafeString:
    """A decorative picture of a monster, a site, or a reference such as `class/bard` or `token/the orb`."""
    address = static(f"pictures/{choose(subject)}.svg")
    return SafeString(
        f'<svg viewBox="0 0 500 500" aria-hidden="true" class="emblem"><use href="{address}#ink"/></svg>'
    )


def choose(subject: str | Monster | Site | KnownSite) -> str:
    """The closest emblem that has been drawn. Raises KeyError for a kind of reference that has none."""
    if isinstance(subject, Monster):
        wanted = [f"monster/{subject.emblem}", f"monster/{subject.id}", f"type/{subject.types[0]}"]
    elif isinstance(subject, Site | KnownSite) and subject.lair:
        wanted = ["site/lair"]
    elif isinstance(subject, Site | KnownSite):
        wanted = [f"theme/{subject.theme}", f"site/{subject.kind}"]
    else:
        kind, _, name = subject.partition("/")
        wanted = [f"{kind}/{slug(name)}", _STAND_INS[kind]]
    return next(each for each in wanted if each in drawn())


@cache
def drawn() -> frozenset[str]:
    folder = Path(settings.BASE_DIR, "static", "pictures")
    return frozenset(f"{file.parent.name}/{file.stem}" for file in folder.glob("*/*.svg"))
