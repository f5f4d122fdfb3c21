"""Moves as buttons. They are joined in Python because a market has too many for a template to be quick."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from django.utils.safestring import SafeString, mark_safe

from game.caching import MEGABYTE, cache_up_to
from game.drawing.icons import icon
from rules.engine.moves import Move
from rules.odds import Odds
from rules.text.mentions import flowing

_HEX_KEYS = {
    "north-west": "q",
    "north": "w",
    "north-east": "e",
    "south-west": "a",
    "south": "s",
    "south-east": "d",
}
# A market opens with this many of its sections unfolded.
_OPEN_SECTIONS = 2
NO_KEYS: Iterator[str] = iter("")


@cache_up_to(4 * MEGABYTE)
def _text(words: str) -> str:
    return escape(flowing(words))


def number_keys() -> Iterator[str]:
    """One stage's rows share them, in the order that they are drawn."""
    return iter("123456789")


def main_buttons(
    moves: Iterable[Move], keys: Iterator[str], odds_for: int | None = None, led: bool = True
) -> SafeString:
    """`odds_for` leaves room for the odds of that revision. If `led`, the first button stands out."""
    keyed = ((move, _key(move, keys)) for move in moves)
    return mark_safe(
        "".join(
            _button(move, "move primary" if led and key == "1" else "move", key, odds_for)
            for move, key in keyed
        )
    )


def small_buttons(
    moves: Iterable[Move], keys: Iterator[str] = NO_KEYS, odds_for: int | None = None
) -> SafeString:
    return mark_safe("".join(_button(move, "move small-move", _key(move, keys), odds_for) for move in moves))


def _key(move: Move, keys: Iterator[str]) -> str:
    """No stray key drops anything or gives up on life. A barred "Fight on" still uses up its number."""
    gives_up = move.perilous and move.id == "answer:accept"
    if move.id.startswith("drop:") or gives_up or (move.refusal and move.id != "fight-on"):
        return ""
    key = next(keys, "")
    return "" if move.refusal else key


def exit_buttons(moves: Iterable[Move]) -> SafeString:
    return mark_safe(
        "".join(
            _button(move, f"move small-move to-{move.section}", _HEX_KEYS[move.section]) for move in moves
        )
    )


def chips(moves: Iterable[Move]) -> SafeString:
    """For a reroll or an item."""
    return mark_safe("".join(map(_chip, moves)))


def priced_table(moves: Iterable[Move]) -> SafeString:
    sections = [(name, list(rows)) for name, rows in groupby(moves, lambda move: move.section)]
    few = len(sections) <= _OPEN_SECTIONS + 1
    return mark_safe(
        "".join(
            f'<details class="shelf" data-fold="{_text(name)}"{" open" * (few or at < _OPEN_SECTIONS)}>'
            f"<summary>{_text(name)}</summary><ul>{''.join(map(_row, rows))}</ul></details>"
            for at, (name, rows) in enumerate(sections)
        )
    )


def _button(move: Move, style: str, key: str, odds_for: int | None = None) -> str:
    chance = f'<span class="chance">{Odds(move.chance).text}</span>' if move.chance is not None else ""
    shortcut = f'<kbd aria-hidden="true">{key.upper()}</kbd>' if key else ""
    note = move.refusal or move.hint
    danger = '<span class="peril">Could kill you.</span> ' if move.perilous and "kill" not in note else ""
    odds = (
        f'<span class="odds" id="odds-{odds_for}-{move.id}"></span>'
        if odds_for is not None and ":" not in move.id
        else ""
    )
    heading = f"{icon(move.icon) if move.icon else ''}<span>{_text(move.label)}</span>{chance}{shortcut}"
    return f"{_opening(move, style, key)}<b>{heading}</b><small>{danger}{_text(note)}{odds}</small></button>"


def _chip(move: Move) -> str:
    note = move.refusal or move.hint
    if move.group == "offer":
        return f"{_opening(move, 'chip')}{_text(move.label)} <small>{_text(note)}</small></button>"
    return f"{_opening(move, 'chip')}{_text(move.label)}{': ' * bool(note)}{_text(note)}</button>"


def _opening(move: Move, style: str, key: str = "", label: str = "") -> str:
    if move.refusal:
        return f'<button type="button" class="{style}"{label} disabled>'
    shortcut = f' aria-keyshortcuts="{key}"' if key else ""
    return f'<button name="move" value="{_text(move.id)}" class="{style}"{shortcut}{label}>'


def _row(move: Move) -> str:
    name = _text(move.label)
    if not move.price:
        return f"<li>{_button(move, 'move small-move', '')}</li>"
    title = f'<a href="/reference/{move.about}/" data-about>{name}</a>' if move.about else f"<b>{name}</b>"
    # A price that cannot be paid explains itself.
    refusal = "" if move.refusal.startswith("You need") else f" <em>{_text(move.refusal)}</em>"
    label = f' aria-label="{_text(move.section)}: {name}, {_text(move.price)}"'
    button = f"{_opening(move, 'price', '', label)}{_text(move.price)}</button>"
    return f"<li><span>{title} <small>{_text(move.hint)}{refusal}</small></span>{button}</li>"
