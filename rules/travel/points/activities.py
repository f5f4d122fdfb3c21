"""What points can be spent on besides walking. The activities that the land forces are trail scenes."""

from collections.abc import Iterator

from rules.campaign import fog, today
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.dungeon.entrance import fuel
from rules.engine.dice import Dice
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes, Trouble
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.hero.traits import ConditionKind
from rules.story.scenes.passage import draw_scene
from rules.text.phrases import phrase
from rules.travel import rations, searching
from rules.travel.points import camp, reserve
from rules.travel.points.camp import PACE
from rules.travel.terrain import land_at

# How many landmarks a hex holds: usually one.
LANDMARKS = (0, 1, 1, 1, 1, 2)
# Land no harder than this to live off gives the forager a reroll.
GOOD_COUNTRY = 4
HASTY_FORAGE = 8
_SEARCH = searching.SEARCH._replace(difficulty=6)


def moves(game: Game) -> Iterator[Move]:
    march, left = today.march(game), PACE.left(game)
    for move in _looks_about(game):
        if not left:
            move.stakes = move.stakes._replace(price=move.stakes.price._replace(days=1))
        yield move
    yield from _force_move(game)
    yield from PACE.rest_move(game)
    yield _forage_move(game)
    if march.risen:
        act, stakes = do(PACE.sleep, game), Stakes(Amounts(days=1))
        note = f"Give up {reserve.points(left)} and start afresh"
        yield Move("halt", "Camp for the night", act, note, "moon", "more", role="rest", stakes=stakes)
    label, note = (
        ("Sleep through the nights", "Surprised 3 times in 6, but up with the lark")
        if march.vigil
        else ("Keep watch at night", "Surprised 2 times in 6, not 3. Costs a point each morning")
    )
    yield Move("vigil", label, do(_set_vigil, game, not march.vigil), note, "eye", "more", role="setting")


def _looks_about(game: Game) -> Iterator[Move]:
    yield from _track_move(game)
    yield from searching.search_move(game, _SEARCH, PACE.price(POINT), do(_search, game))
    if "explored" not in game.here.done:
        act, stakes = do(_explore, game), Stakes(PACE.price(POINT * reserve.score(game)))
        note = "Find a landmark, if there is one left"
        yield Move("roam", "Explore the hex", act, note, "telescope", "quick", role="explore", stakes=stakes)
    if "scouted" not in game.here.done:
        act, stakes = do(_scout, game), Stakes(PACE.price(POINT))
        note = "The country round, this hex's landmarks and tomorrow's weather"
        yield Move("scout", "Scout ahead", act, note, "eye", "more", role="explore", stakes=stakes)


def _force_move(game: Game) -> Iterator[Move]:
    """Offered only when the day is running out, which is when it is a decision."""
    hero, march = game.hero, today.march(game)
    if march.forced or not march.walked or PACE.left(game) >= reserve.HARD * POINT:
        return
    again, burnt = hero.suffers("footsore"), "" if hero.makes_light else fuel(hero)
    condition = game.ruleset[ConditionKind]["worn-out" if again else "footsore"]
    plight = "no healing until you rest" if again else f"being {condition.name.lower()}"
    stakes = Stakes(
        uses=(burnt,) if burnt else (),
        gain=Amounts(points=2 + march.ridden),
        toll=Amounts(vitality=int(again)),
        troubles=(Trouble("condition", plight, (condition.ref,)),),
        dangers=tuple(Trouble("item", animal.noun, (animal.ref,)) for animal in camp.animals(hero)),
    )
    act, note = do(camp.force_march, game), "" if hero.makes_light or burnt else "You have no light"
    yield Move("force", "Force the march", act, note, "footprints", "quick", role="march", stakes=stakes)


def _set_vigil(ref: Referee, game: Game, vigil: bool) -> None:
    today.change(game, vigil=vigil)
    ref.keep_stage()


def _tracking(game: Game) -> Test:
    return Test("tracking", 4, "lost.track", edges=("Chalk",) if game.hero.find("chalk") else ())


def _track_move(game: Game) -> Iterator[Move]:
    if delay := reserve.casting_about(game):
        test = _tracking(game)
        yield Move(
            "track",
            game.say(test.purpose),
            do(_track, game),
            f"Saves {reserve.points(delay)} of casting about",
            "footprints",
            role="search",
            stakes=Stakes(PACE.price(reserve.HOUR * reserve.score(game)), check=pools.check(game.hero, test)),
        )


def _track(ref: Referee, game: Game) -> None:
    if not PACE.occupy(ref, game, reserve.HOUR * reserve.score(game)):
        return
    if rolls.attempt(ref, game.hero, _tracking(game)):
        today.change_footing(game, lost=0)
        ref.tell("lost.tracked")
    else:
        ref.tell("lost.still")


def _hunting(game: Game) -> Test:
    edges = ["Good country"] if land_at(game).forage <= GOOD_COUNTRY else []
    if game.hero.find("bow"):
        edges.append("Bow")
    return Test("survival", 6, "forage.hunt", edges=tuple(edges))


def _hasty(game: Game) -> bool:
    """Whether the day has been started on something else. A spent day is slept off first."""
    return today.march(game).busy and PACE.left(game) > 0


def _forage_move(game: Game) -> Move:
    test, note = _hunting(game), ""
    stakes = Stakes(PACE.whole_day_price(game), check=pools.check(game.hero, test), prizes=("food",))
    if _hasty(game):
        stakes, note = (
            Stakes(Amounts(days=1)),
            f"What is left of today has 1 chance in {HASTY_FORAGE} of finding food",
        )
    group: Group = "more" if rations.carried(game.hero) > 1 else "quick"
    label, act, refusal = game.say(test.purpose), do(_forage, game), rations.picked_clean(game)
    return Move("forage", label, act, note, "wheat", group, refusal, role="forage", stakes=stakes)


def _forage(ref: Referee, game: Game) -> None:
    if _hasty(game):
        lucky = ref.attended and ref.one_in(HASTY_FORAGE, "hasty forage")
    elif PACE.whole_day(ref, game):
        lucky = rolls.attempt(ref, game.hero, _hunting(game))
    else:
        return
    today.spend(game, PACE.left(game))
    rations.forage(ref, game, ref.pick("rations", range(1, 5)) if lucky else 0)
    PACE.sleep(ref, game)


def _search(ref: Referee, game: Game) -> None:
    if PACE.occupy(ref, game, POINT):
        searching.search(ref, game, _SEARCH)


def landmarks_left(game: Game) -> int:
    held = Dice(game.world.seed).choice(f"landmarks {game.campaign.hex}", LANDMARKS)
    return held - sum(deed.startswith("landmark-") for deed in game.here.done)


def _mark(game: Game, deed: str) -> None:
    game.change_here(done=game.here.done | {deed})


def _explore(ref: Referee, game: Game) -> None:
    if not (PACE.occupy(ref, game, POINT * reserve.score(game)) and ref.attended):
        return
    left = landmarks_left(game)
    if left <= 1:
        _mark(game, "explored")
    if left:
        _mark(game, f"landmark-{left}")
    if not (left and draw_scene(ref, game, "wilds")):
        ref.tell("landmark.none")


def _scout(ref: Referee, game: Game) -> None:
    if not (PACE.occupy(ref, game, POINT) and ref.attended):
        return
    _mark(game, "scouted")
    fog.look_around(game, 2)
    if not (left := landmarks_left(game)):
        _mark(game, "explored")
    sights = phrase("scout.landmarks" if left else "scout.no-landmarks", landmarks=left)
    sky = phrase("scout.foul" if reserve.foul_weather(game, 1) else "scout.fair")
    ref.tell("scout.saw", sights=sights, sky=sky)
