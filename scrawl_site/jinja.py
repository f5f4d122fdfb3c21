"""The environment of the `.jinja` templates: the play screen and the chronicle, which every move draws."""

from hashlib import sha256
from typing import Any

from jinja2 import Environment, StrictUndefined

from game.drawing.clocks import clock_face
from game.drawing.emblems import emblem
from game.drawing.icons import icon
from game.drawing.portraits import likeness, portrait
from game.once.templatetags.tickets import ticket_input
from rules.text.grammar import count, listed, percent
from rules.text.mentions import flowing


def digest(html: str) -> str:
    return sha256(html.encode()).hexdigest()[:16]


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    jinja = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    jinja.globals.update(icon=icon, ticket_input=ticket_input, counted=count)
    jinja.globals.update(
        emblem=emblem, likeness=likeness, portrait=portrait, clock_face=clock_face, digest=digest
    )
    jinja.filters.update(flowing=flowing, listed=listed, thousands="{:,}".format, percent=percent)
    return jinja
