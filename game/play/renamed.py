"""The player's own names, put into what the rules say before it is drawn."""

from collections.abc import Sequence
from dataclasses import replace

from game.journal.names import Names
from rules.engine.events import Event
from rules.engine.moves import Move, Prompt

NO_NAMES = Names({})


def in_prompt(names: Names, prompt: Prompt) -> Prompt:
    if not names:
        return prompt
    return replace(
        prompt,
        kicker=names(prompt.kicker),
        title=names(prompt.title),
        text=names(prompt.text),
        moves=(_in_move(names, move) for move in prompt.moves),
        facts=tuple((name, names(value)) for name, value in prompt.facts),
        ledger=tuple(tuple(map(names, row)) for row in prompt.ledger),
        foes=tuple(replace(card, name=names(card.name)) for card in prompt.foes),
    )


def in_events(names: Names, events: Sequence[Event]) -> Sequence[Event]:
    return [replace(event, text=names(event.text)) for event in events] if names else events


def _in_move(names: Names, move: Move) -> Move:
    return replace(move, label=names(move.label), note=names(move.note), refusal=names(move.refusal))
