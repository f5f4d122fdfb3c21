"""A move from request to rows: check the revision, ask the rules, write it all in one short transaction."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import transaction

from game.campaigns import recollection, store, undo
from game.campaigns.store import LoadedCampaign, Stale
from game.journal import chronicle
from game.journal.models import Kind
from rules.campaign.house_rules import HouseRules
from rules.engine.events import Event, load_events
from rules.engine.moves import IllegalMove
from rules.hero.hero import Hero
from rules.play import Turn, new_game, play
from rules.story.own.opening import Opening
from rules.story.quests.endings import ended
from rules.world.map import World


def begin_campaign(
    owner_id: int,
    hero: Hero,
    world: World,
    rules: HouseRules | None = None,
    opening: Opening | None = None,
    title: str = "",
) -> LoadedCampaign:
    seen, legends = recollection.seen(owner_id), recollection.legends(owner_id, hero.ruleset)
    turn = new_game(hero, world, rules, seen=seen, legends=legends, opening=opening)
    with transaction.atomic():
        loaded = store.create(owner_id, turn.game, title)
        chronicle.record(loaded.campaign, turn)
        recollection.record(loaded.campaign, turn.game)
    return loaded


def make_move(
    loaded: LoadedCampaign,
    revision: str,
    move: str,
    fields: Mapping[str, Any] | None = None,
    with_write: Callable[[], None] = lambda: None,
) -> Turn:
    """`revision` is the one that the player was looking at. Raises Stale or IllegalMove, changing nothing.

    `with_write` is called inside the move's transaction.
    """
    _check(loaded, revision)
    before, campaign = loaded.game, loaded.campaign
    turn = play(before, move, fields)
    rerolled = turn.number < before.campaign.turn
    continued = rerolled or before.paused
    undoable = 0 if turn.game.campaign.rules.ironman else min(undo.DEPTH, campaign.undoable + (not continued))
    earlier = undo.before_move(loaded, turn)
    with transaction.atomic():
        store.update(loaded, turn.game, undoable)
        if undoable:
            (undo.extend if continued else undo.keep)(earlier)
        if rerolled:
            chronicle.strike_out(campaign, turn.number)
        chronicle.record(campaign, turn)
        recollection.record(campaign, turn.game, before)
        with_write()
    return turn


def undo_move(loaded: LoadedCampaign, revision: str, with_write: Callable[[], None] = lambda: None) -> None:
    _check(loaded, revision)
    if not loaded.campaign.undoable:
        ironman = loaded.game.campaign.rules.ironman
        raise IllegalMove("There is no undo in ironman." if ironman else "There is nothing left to undo.")
    with transaction.atomic():
        if ended(loaded.game):
            recollection.take_back_ending(loaded.campaign, loaded.game)
        chronicle.strike_out(loaded.campaign, undo.roll_back(loaded))
        with_write()


def last_events(loaded: LoadedCampaign) -> list[Event]:
    """What the last move reported, read back from the chronicle for a page that did not make it."""
    game = loaded.game
    if game.paused:
        return []
    rows = loaded.campaign.entries.filter(turn=game.campaign.turn - 1, kind__in=[Kind.LINE, Kind.DETAIL])
    return [event for saved in rows.values_list("events", flat=True) for event in load_events(saved)]


def _check(loaded: LoadedCampaign, revision: str) -> None:
    if revision != str(loaded.campaign.revision):
        raise Stale
