"""What points can be spent on besides walking. The activities that the land forces are trail scenes."""

from collections.abc import Iterator

from rules.campaign import fog, today
from rules.campaign.game import Game
from rules.campaign.march import POINT
from rules.engine.dice import Dice
from rules.engine.moves import Group, Move, do
from rules.engine.referee import Referee
from rules.hero import pools, rolls
from rules.hero.pools import Test
from rules.story.scenes.passage import draw_scene
from rules.text.grammar import count
from rules.travel import rations, searching
from rules.travel.points import camp, hazards, reserve
from rules.travel.points.camp import PACE
from rules.travel.terrain import LANDS

# How many landmarks a hex holds: usually one.
LANDMARKS = (0, 1, 1, 1, 1, 2)
# Land no harder than this to live off gives the forager a reroll.
GOOD_COUNTRY = 4
HASTY_FORAGE = 8
_SEARCH = searching.SEARCH._replace(difficulty=6)


def moves(game: Game) -> Iterator[Move]:
    march = today.march(game)
    perilous = PACE.dallying_kills(game)
    for move in _looks_about(game):
        move.given_peril = perilous
        if not PACE.left(game):
            move.note = f"Tomorrow, {move.note}"
        yield move
    yield from _force_move(game)
    yield from PACE.rest_move(game)
    yield _forage_move(game)
    if march.risen:
        hint = f"Give up {reserve.points(PACE.left(game))} and start a fresh day"
        yield Move("halt", "Camp for the night", do(PACE.sleep, game), hint, "moon", "more")
    label, hint = (
        ("Sleep through the nights", "Surprised 3 times in 6, but up with the lark")
        if march.vigil
        else ("Keep watch at night", "Surprised 2 times in 6, not 3. Costs a point each morning")
    )
    yield Move("vigil", label, do(_set_vigil, game, not march.vigil), hint, "eye", "more")


def _looks_about(game: Game) -> Iterator[Move]:
    yield from _track_move(game)
    yield from searching.search_move(game, _SEARCH, "1 point", do(_search, game))
    if "explored" not in game.here.done:
        hint = f"{reserve.points(POINT * reserve.score(game))}: find a landmark, if there is one left"
        yield Move("roam", "Explore the hex", do(_explore, game), hint, "telescope", "quick")
    if "scouted" not in game.here.done:
        hint = "1 point: the country round, this hex's landmarks and tomorrow's weather"
        yield Move("scout", "Scout ahead", do(_scout, game), hint, "eye", "more")


def _force_move(game: Game) -> Iterator[Move]:
    """Offered only when the day is running out, which is when it is a decision."""
    hero, march = game.hero, today.march(game)
    if march.forced or not march.walked or PACE.left(game) >= reserve.HARD * POINT:
        return
    again, burnt = hero.suffers("footsore"), hazards.fuel(hero)
    costs = (
        "Costs 1 Vitality, and nothing heals until you rest" if again else "Leaves you footsore",
        "" if hero.makes_light else f"burns your {burnt}" if burnt else "you have no light",
        "could kill an animal" if camp.animals(hero) else "",
    )
    hint = f"+{2 + march.ridden} points today. {'; '.join(filter(None, costs))}"
    act, perilous = do(camp.force_march, game), again and hero.vitality == 1
    yield Move("force", "Force the march", act, hint, "footprints", "quick", given_peril=perilous)


def _set_vigil(ref: Referee, game: Game, vigil: bool) -> None:
    today.change(game, vigil=vigil)
    ref.keep_stage()


def _tracking(game: Game) -> Test:
    return Test("tracking", 4, "Follow your own tracks", edges=("Chalk",) * bool(game.hero.find("chalk")))


def _track_move(game: Game) -> Iterator[Move]:
    if delay := reserve.casting_about(game):
        words, chance = pools.preview(game.hero, test := _tracking(game))
        price = reserve.points(reserve.HOUR * reserve.score(game))
        hint = f"{price}. {words}, to save {reserve.points(delay)} of casting about"
        yield Move("track", game.say(test.purpose), do(_track, game), hint, "footprints", given_chance=chance)


def _track(ref: Referee, game: Game) -> None:
    if not PACE.occupy(ref, game, reserve.HOUR * reserve.score(game)):
        return
    if rolls.attempt(ref, game.hero, _tracking(game)):
        today.change_footing(game, lost=0)
        ref.tell("There is the place where you went wrong, with your heel mark in it.")
    else:
        ref.tell("You follow the tracks with care, and they turn out to be a cow's.")


def _hunting(game: Game) -> Test:
    edges = ("Good country",) * (LANDS[game.terrain].forage <= GOOD_COUNTRY)
    return Test("survival", 6, "Hunt and forage", edges=edges + ("Bow",) * bool(game.hero.find("bow")))


def _hasty(game: Game) -> bool:
    """Whether the day has been started on something else. A spent day is slept off first."""
    return today.march(game).busy and PACE.left(game) > 0


def _forage_move(game: Game) -> Move:
    words, chance = pools.preview(game.hero, test := _hunting(game))
    hint = f"{PACE.whole_day_hint(game)}. {words}, for 1–4 food"
    if _hasty(game):
        hint, chance = f"The rest of today: 1 chance in {HASTY_FORAGE}, for 1–4 food", 1 / HASTY_FORAGE
    group: Group = "more" if rations.carried(game.hero) > 1 else "quick"
    refusal, perilous = rations.picked_clean(game), PACE.whole_day_toll(game).kills(game.hero)
    return Move(
        "forage",
        game.say(test.purpose),
        do(_forage, game),
        hint,
        "wheat",
        group,
        refusal,
        chance,
        given_peril=perilous,
    )


def _forage(ref: Referee, game: Game) -> None:
    if _hasty(game):
        lucky = ref.one_in(HASTY_FORAGE, "hasty forage")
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
    if not PACE.occupy(ref, game, POINT * reserve.score(game)):
        return
    left = landmarks_left(game)
    if left <= 1:
        _mark(game, "explored")
    if left:
        _mark(game, f"landmark-{left}")
    if not (left and draw_scene(ref, game, "wilds")):
        ref.tell("You go all round it. It is scenery, right to the edges.")


def _scout(ref: Referee, game: Game) -> None:
    if not PACE.occupy(ref, game, POINT):
        return
    _mark(game, "scouted")
    fog.look_around(game, 2)
    if not (left := landmarks_left(game)):
        _mark(game, "explored")
    sights = f"{count(left, 'landmark')} worth a closer look" if left else "nothing here worth a detour"
    sky = "foul" if reserve.foul_weather(game, 1) else "fair"
    ref.tell(f"From the nearest height you see the country round, {sights}, and {sky} weather for tomorrow.")
