"""Whether a game from outside can be played on. Types and ids were checked as it was loaded."""

from dataclasses import replace

from rules import saves
from rules.campaign.game import Game, Rewind, Snapshot
from rules.campaign.things import Person
from rules.engine.events import Event
from rules.engine.moves import IllegalMove
from rules.engine.questions import FACES
from rules.formats.archive import map_checks, stack_checks
from rules.formats.archive.contents import FileEntry
from rules.formats.archive.faults import check_sizes, need, on_map, within
from rules.hero import pack
from rules.play import play
from rules.prompts import legal_moves
from rules.saves import BadSave, Save
from rules.story.tale.schema import Tale
from rules.story.tale.telling import villain_of
from rules.world.hexes import code
from rules.world.map import LAST_LAIR, World

LAST_DAY = 10**6
_TYPED_FACES = {face.id for face in FACES}


def playable(save: Save) -> Game:
    """Raises BadSave if anything in it would crash or strand a game."""
    game = sound(save)
    if game.rewind:
        with within("the last move"):
            _rehearse(game, game.rewind)
    return game


def sound(save: Save) -> Game:
    """As `playable`, but without trying to go on with its last move."""
    check_sizes(save)
    with within("the map"):
        map_checks.check_world(save.world)
    people = (thing for thing in save.things if isinstance(thing, Person))
    on_map(save.world, "a person's home", (person.home or None for person in people))
    on_map(save.world, "a dungeon", save.plans)
    for spot, plan in save.plans.items():
        with within(f"the dungeon at {code(spot)}"):
            map_checks.check_plan(plan, save.hero.ruleset)
    game = saves.game_of(save)
    _check_game(game)
    return game


def check_entry(world: World, entry: FileEntry) -> None:
    on_map(world, "an entry", [entry.hex or None])
    check_events(entry.events)


def check_events(events: tuple[Event, ...]) -> None:
    for event in events:
        if roll := event.roll:
            need(roll.faces and 1 <= min(roll.faces) <= max(roll.faces) <= 6, "a die shows a face it has not")


def _check_game(game: Game) -> None:
    rewind = game.rewind
    _check_moment(game, settled=not game.paused)
    check_events(game.recent)
    for ankh in filter(None, (game.ankh, rewind.ankh if rewind else None)):
        with within("the Ankh's moment"):
            _check_snapshot(game, ankh)
    if rewind:
        with within("before the last move"):
            _check_snapshot(game, rewind.before)
            moves_since = game.campaign.turn - rewind.before.campaign.turn
            need(moves_since == (not rewind.question), "its number does not lead to this move's")
        typed = (answer for key, answer in rewind.answers.items() if key.startswith("die:"))
        need(all(face in _TYPED_FACES for face in typed), "a typed die shows a face it has not")
        if rewind.question and rewind.question.wants_die:
            need(all(each.id in _TYPED_FACES for each in rewind.question.options), "a die has a seventh face")


def _check_snapshot(game: Game, snapshot: Snapshot) -> None:
    then = replace(game, atlas=game.atlas.fork(), rewind=None)
    then.restore(snapshot)
    _check_moment(then, settled=True)
    need(saves.hero_number(then) == saves.hero_number(game), "it belongs to another hero")


def _check_moment(game: Game, settled: bool) -> None:
    hero, campaign = game.hero, game.campaign
    _check_hexes(game)
    map_checks.check_sites(game.world, game.sites)
    for site in campaign.annexes:
        ordinary = site.kind in ("dungeon", "village", "landmark") and not site.lair
        need(ordinary, f"{site.name} is not an ordinary dungeon, village or landmark")
        need(site.kind != "dungeon" or game.atlas.plan(site.hex), f"{site.name} has no plan")
    need(not (game.mapless and campaign.plot), "a tale is being told with no map")
    for spot, place in game.atlas.places.items():
        with within(f"hex {code(spot)}"):
            map_checks.check_place(place, game.atlas.plan(spot))
    need(hero.underground == (campaign.room is not None), "the hero is in a room just when underground")
    if campaign.room is not None:
        need(game.site and game.atlas.plan(campaign.hex), "the hero is underground where there is no plan")
        need(
            max(campaign.room, campaign.room_before) < len(game.plan.rooms),
            "the hero's room is not in the plan",
        )
    need(hero.first_day <= hero.day <= LAST_DAY, f"the day is before the hero's first, or past {LAST_DAY:,}")
    for item in pack.misworn(hero):
        raise BadSave(f"the hero cannot be wearing the {item.noun} as well as the rest")
    need(campaign.seals <= {*range(1, LAST_LAIR + 1)}, "a lair has fallen that never stood")
    _check_plot(game)
    stack_checks.check_quests(game, campaign.quests)
    stack_checks.check_course(game, campaign.march.course)
    stack_checks.check_activities(game)
    if settled:
        stack_checks.check_order(game)


def _check_plot(game: Game) -> None:
    plot = game.campaign.plot
    if plot is None:
        return
    need(plot.tale is None or plot.tale in game.ruleset[Tale], "its tale is in none of its modules")
    blows = [*(mark.hex for mark in plot.marks), *([plot.threat.hex] if plot.threat else [])]
    need(villain_of(game) or not blows, "a blow has no villain to strike it")
    need(len({mark.blow for mark in plot.marks}) == len(plot.marks), "a blow has come to two ends")
    on_map(game.world, "a blow or a wall", [*blows, *plot.walls])


def _check_hexes(game: Game) -> None:
    world, campaign = game.world, game.campaign
    on_map(world, "the hero", [campaign.hex])
    on_map(world, "the hero's trail", [campaign.came_from, campaign.heading, *campaign.trail])
    on_map(world, "the hero's next step", filter(None, [campaign.march.footing.toward]))
    on_map(world, "a known place", [*campaign.seen, *campaign.visited, *campaign.rumoured, *campaign.cleared])
    on_map(world, "a place", game.atlas.places)
    if lodger := campaign.lodger:
        on_map(world, "the second hero", [lodger.hex])
        need(campaign.playing not in (None, lodger.ref), "the second hero is also the first")
        need(lodger.hero.alive and not lodger.hero.underground, "the second hero cannot be at an inn")
    on_map(world, "a forebear", (forebear.hex for forebear in campaign.forebears))
    on_map(world, "a holding", (spot for holding in campaign.holdings for spot in holding.hexes))
    on_map(world, "the shop", [campaign.shop.hex] if campaign.shop else [])
    need(campaign.hex in campaign.seen, "the hero is in a hex that has not been seen")


def _rehearse(game: Game, rewind: Rewind) -> None:
    """An answer or a reroll runs the move again from its start, so the surest check is to give one."""
    moves = [move for move in legal_moves(game) if rewind.question or move.group == "offer"]
    need(moves or not rewind.question, "it waits on a question that has no answer")
    for move in moves[:1]:
        try:
            after = play(game, move.id).game
        except IllegalMove as refusal:
            # An offer that has lapsed can be left. A question cannot.
            need(not rewind.question, f"it cannot be finished. {refusal}")
        else:
            for plan in after.atlas.drawn.values():
                map_checks.check_plan(plan, game.ruleset)
            _check_game(after)
