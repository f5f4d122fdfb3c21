"""Dice as pips. `static/css/dice.css` draws them."""

from django.utils.safestring import SafeString, mark_safe

from game.caching import MEGABYTE, cache_up_to
from rules.engine.events import Roll


@cache_up_to(4 * MEGABYTE)
def dice(roll: Roll) -> SafeString:
    """The die that counted is filled in. Dice that are added up all count."""
    summed = roll.result not in roll.faces
    counted = None if summed else roll.faces.index(roll.result)
    state = "taken" if not roll.needed else "hit" if roll.passed else "miss"
    faces = "".join(
        f'<i class="die die-{face}{f" die-{state}" if summed or at == counted else ""}"></i>'
        for at, face in enumerate(roll.faces)
    )
    return mark_safe(
        f'<span class="dice" role="img" aria-label="Rolled {", ".join(map(str, roll.faces))}">{faces}</span>'
    )
