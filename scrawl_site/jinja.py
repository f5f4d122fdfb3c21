"""The environment of the `.jinja` templates: the play screen and the chronicle, which every move draws."""

from typing import Any

from jinja2 import Environment, StrictUndefined

from game.drawing.icons import icon
from game.once.templatetags.tickets import ticket_input
from rules.odds import Odds
from rules.text.grammar import count, listed
from rules.text.mentions import flowing


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    jinja = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    jinja.globals.update(icon=icon, ticket_input=ticket_input, counted=count)
    jinja.filters.update(
        flowing=flowing, listed=listed, thousands="{:,}".format, percent=lambda chance: Odds(chance).text
    )
    return jinja
