"""The changes to the JSON of each saved part. A step changes its part in place, and they run in this order.

A new field needs no step if its default suits an old campaign.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, Literal

from rules.campaign.things import Clock
from rules.content.ruleset import STANDARD
from rules.saves import BadSave
from rules.story.scenes.counts import ClockFace

Json = dict[str, Any]
Part = Literal["state", "campaign", "activity", "hero", "place", "plan", "world"]
Step = Callable[[Json], None]

_STEPS: list[tuple[Part, Step]] = []


def reshaped(part: Part, saved: Json) -> Json:
    """`saved` itself, changed. A state's snapshots hold heroes and places, which are changed too."""
    if part == "state":
        for moment in moments(saved):
            reshaped("campaign", moment["campaign"])
            for activity in moment.get("stack", ()):
                reshaped("activity", activity)
            for place in moment.get("places", {}).values():
                reshaped("place", place)
            if "hero" in moment:
                reshaped("hero", moment["hero"])
    for changes, step in _STEPS:
        if changes == part:
            step(saved)
    return saved


def moments(state: Json) -> Iterator[Json]:
    """The state, and each snapshot in it."""
    rewind = state.get("rewind") or {}
    return filter(None, (state, state.get("ankh"), rewind.get("before"), rewind.get("ankh")))


@contextmanager
def converting(what: str) -> Iterator[None]:
    """Raises BadSave for JSON that release 1 never wrote."""
    try:
        yield
    except BadSave:
        raise
    except (AttributeError, LookupError, TypeError, ValueError):
        raise BadSave(f"its {what} is not one that SCRAWL saved") from None


def _step(part: Part) -> Callable[[Step], Step]:
    def add(step: Step) -> Step:
        _STEPS.append((part, step))
        return step

    return add


@_step("campaign")
def _every_move_was_dealt_dice(campaign: Json) -> None:
    campaign["dealt"] = campaign.get("turn", 0)


@_step("campaign")
def _nobody_was_hurried(campaign: Json) -> None:
    campaign["rules"] = {**campaign.get("rules", {}), "pace": "unhurried"}


@_step("activity")
def _foes_carry_marks(activity: Json) -> None:
    if activity["kind"] == "battle":
        foes = zip(activity["foes"], activity["monsters"], strict=True)
        activity["foes"] = [_foe(foe, monster.get("specials", ())) for foe, monster in foes]


def _foe(old: list[Any], specials: list[str]) -> list[Any]:
    vitality, doses, hurt, burned, dispelled, tested, routed, infected, holds, slips, latched = old
    # A foe with several venoms used only the last.
    venoms = [each for each in specials if each in ("snake-venom", "spider-venom", "sting")][-1:]
    marks = {f"{venom}/doses": doses for venom in venoms} | {
        "regenerate/hurt": hurt,
        "regenerate/burned": burned,
        "poison-gas/dispelled": dispelled,
        "infection/touched": infected,
        "fusion/holds": holds,
        "fusion/slips": slips,
        "follow-up-bite/latched": latched,
    }
    return [vitality, routed, holds == 2, tested, sorted([key, int(n)] for key, n in marks.items() if n)]


@_step("campaign")
def _circus_clock(campaign: Json) -> None:
    """Its nights were a tally. All five gone is still read, by the scene in which it leaves."""
    tallies = campaign.get("tallies", {})
    face = STANDARD[ClockFace]["circus-nights"]
    filled = max(0, min(face.segments, tallies.pop(face.id, 0)))
    if "circus-begun" in tallies and tallies.keys().isdisjoint(("circus-saved", "circus-lost")):
        campaign["clocks"] = [asdict(Clock(face.id, face.title, face.segments, filled))]


@_step("activity")
def _spent_effects_take_their_settings(activity: Json) -> None:
    if activity["kind"] == "sequel":
        outcome = activity["outcome"]
        for effect, setting in (("treasure", "table"), ("goto", "shuffle")):
            if effect not in outcome:
                outcome.pop(setting, None)
