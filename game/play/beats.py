"""What the last move did, in the order that it happened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from rules.engine.events import STAGED, Event, Roll
from rules.engine.moves import Move
from rules.hero import pack
from rules.hero.hero import Hero
from rules.text.grammar import listed

# This many rolls on tables, one after another, fold into a line.
_TRAIL = 3


class Find(NamedTuple):
    name: str
    effect: str = ""
    # The move that puts it on, and what would have to come off.
    wear: Move | None = None
    instead_of: str = ""
    worn: bool = False


@dataclass
class Beat:
    """A piece of prose, a roll with what came of it, some treasure, or a folded run of rolls."""

    tale: str = ""
    # It announces all that a treasure came to.
    haul: bool = False
    purpose: str = ""
    roll: Roll | None = None
    # Its extra dice come from where the last roll's did.
    as_before: bool = False
    notes: list[str] = field(default_factory=list)
    offers: list[Move] = field(default_factory=list)
    finds: list[Find] = field(default_factory=list)
    trail: list["Beat"] = field(default_factory=list)

    @property
    def headline(self) -> str:
        if self.notes or not self.roll:
            return " ".join(_counted(self.notes))
        if not self.roll.needed:
            return f"{self.purpose}."
        return f"{self.purpose}: {'success' if self.roll.passed else 'failure'}."

    @property
    def working(self) -> str:
        """The number needed, and where each extra die came from."""
        roll = self.roll
        if roll is None:
            return ""
        if not self.notes:
            test = f"Needed {roll.needed}. " if roll.needed else ""
        elif roll.needed:
            test = f"{self.purpose}: {'' if roll.passed else 'failed, '}needed {roll.needed}. "
        else:
            test = f"{self.purpose}, rolled {roll.result}. "
        extra = "Second die" if len(roll.sources) == 1 else "Extra dice"
        if self.as_before:
            return f"{test}{extra} as before."
        return f"{test}{extra}: {listed(_counted(roll.sources))}." if roll.sources else test

    @property
    def can_reroll(self) -> bool:
        return any(step.offers for step in self.trail)


def _counted(phrases: Sequence[str]) -> Iterator[str]:
    for phrase, run in groupby(phrases):
        many = len(list(run))
        yield f"{phrase} (×{many})" if many > 1 else phrase


def beats(events: Sequence[Event], offers: Sequence[Move]) -> list[Beat]:
    found: list[Beat] = []
    # Each offer follows the event before it, or leads when there was none.
    for at in range(-1, len(events)):
        if at >= 0:
            _add(found, events[at])
        if here := [offer for offer in offers if offer.target == at]:
            if not _open(found):
                found.append(Beat())
            found[-1].offers += here
    return list(_folded(found))


def fitted(find: Find, hero: Hero, moves: Sequence[Move]) -> Find:
    """With the move that puts it on, if it is in the pack."""
    name = find.name.lower()
    held = {at: it for at, it in enumerate(hero.items) if (it.name.lower(), it.effect) == (name, find.effect)}
    if any(item.place == "worn" for item in held.values()):
        return find._replace(worn=True)
    legal = {move.id: move for move in moves if not move.refusal}
    for at, item in held.items():
        if wear := legal.get(f"worn:{at}"):
            return find._replace(wear=wear, instead_of=listed(it.noun for it in pack.displaced(hero, item)))
    return find


def cleared_away(events: Sequence[Event], recent: Sequence[Event]) -> list[Event]:
    """The rounds, days or tables of a long move that came before those still on the stage."""
    told = [event for event in events if event.kind in STAGED]
    for event in reversed(recent):
        if told and told[-1] == event:
            told.pop()
    return told if any(event.roll for event in told) else []


def in_full(events: Sequence[Event]) -> list[Beat]:
    """With nothing folded."""
    found: list[Beat] = []
    for event in events:
        _add(found, event)
    return found


def _open(found: list[Beat]) -> bool:
    """Whether the latest beat can take notes and offers."""
    return bool(found) and not (found[-1].tale or found[-1].finds)


def _second_test(found: list[Beat]) -> bool:
    """What follows two tests comes of both. Beside the second, a wound could get a green die."""
    return len(found) > 1 and all(beat.roll and beat.roll.needed and not beat.notes for beat in found[-2:])


def _add(found: list[Beat], event: Event) -> None:
    if event.code == "treasure.laid-out":
        _clear_finds(found)
        found.append(Beat(tale=event.text, haul=True))
    elif event.kind == "tale":
        found.append(Beat(tale=event.text))
    elif event.kind == "find":
        if not (found and found[-1].finds):
            found.append(Beat())
        found[-1].finds.append(Find(event.text, str(event.values.get("effect", ""))))
    elif event.roll:
        last = found[-1].roll if found else None
        same = bool(last and last.sources and last.sources == event.roll.sources)
        found.append(Beat(purpose=event.text, roll=event.roll, as_before=same))
    elif _open(found) and not _second_test(found):
        found[-1].notes.append(event.text)
    else:
        found.append(Beat(notes=[event.text]))


def _clear_finds(found: list[Beat]) -> None:
    """The whole haul is about to be laid out, so its pieces need not be shown as they came."""
    start = max((at + 2 for at, beat in enumerate(found) if beat.haul), default=0)
    found[start:] = [beat for beat in found[start:] if not beat.finds]


def _folded(found: list[Beat]) -> Iterator[Beat]:
    for on_tables, group in groupby(found, lambda beat: bool(beat.roll and not beat.roll.needed)):
        run = list(group)
        if on_tables and len(run) >= _TRAIL:
            yield Beat(trail=run)
        else:
            yield from run
