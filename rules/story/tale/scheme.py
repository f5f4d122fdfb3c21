"""The villain's six blows: announcing them, and what comes of each."""

from dataclasses import replace
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.plot import BLOWS, Mark, Plot, Threat
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.engine.stakes import Trouble
from rules.hero import growth
from rules.story import clocks
from rules.story.codewords import BLOWS_FALLEN
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Blow, Schemes, Tempo, Villain
from rules.story.tale.telling import told, villain_of
from rules.text.grammar import in_turn
from rules.world.hexes import Hex, distance, place_ref

CLOCK_ID = "scheme"


def threat(game: Game) -> Threat | None:
    return game.campaign.plot.threat if game.campaign.plot else None


def blow_of(game: Game, record: Threat | Mark) -> Blow:
    villain = villain_of(game)
    if villain is None:
        raise LookupError("Only a villain strikes blows.")
    return villain.blows[record.blow]


def reprisal(game: Game) -> Scene | None:
    """The scene in which the coming blow is met, if it has come round again."""
    villain, plot = villain_of(game), game.campaign.plot
    if not (villain and villain.reprisals and plot and plot.announced > BLOWS):
        return None
    return game.ruleset[Scene][in_turn(villain.reprisals, plot.announced - BLOWS - 1)]


def scars_at(game: Game, spot: Hex) -> list[Mark]:
    plot = game.campaign.plot
    return [scar for scar in plot.scars if scar.hex == spot] if plot else []


def troubles(game: Game, days: int) -> tuple[Trouble, ...]:
    """For the stakes of a move that takes so many days."""
    coming = threat(game)
    if coming is None or game.hero.day + days <= coming.day or walled(game, coming.hex):
        return ()
    return (Trouble("blow", game.name_of(coming.hex), (place_ref(coming.hex),)),)


def walled(game: Game, spot: Hex) -> bool:
    return game.campaign.plot is not None and spot in game.campaign.plot.walls


def build_walls(game: Game, spot: Hex) -> None:
    """They hold off the next blow that would fall on this settlement, and are breached in doing so."""
    if plot := game.campaign.plot:
        game.campaign.plot = replace(plot, walls=plot.walls | {spot})


def advance(ref: Referee, game: Game) -> None:
    """A blow is announced only as a move ends, so no move is long enough to hide one."""
    campaign, villain, today = game.campaign, villain_of(game), game.hero.day
    plot = campaign.plot
    if not (plot and villain and game.hero.alive) or campaign.won:
        return
    tempo = game.ruleset.one(Schemes).paces.get(campaign.rules.pace)
    if tempo is None:
        campaign.plot = replace(plot, threat=None, lull_from=today)
    elif coming := plot.threat:
        if coming.stopped:
            settle(ref, game, "stopped")
        elif today > coming.day:
            settle(ref, game, "walled" if walled(game, coming.hex) else "fallen")
    elif plot.fallen < BLOWS and game.calm and today >= plot.lull_from + _lull(plot, tempo):
        _announce(ref, game, plot, villain, tempo)


def settle(ref: Referee, game: Game, end: Literal["stopped", "bought", "walled", "fallen"]) -> None:
    campaign = game.campaign
    plot, coming = campaign.plot, threat(game)
    if plot is None or coming is None:
        return
    blow, place = blow_of(game, coming), game.name_of(coming.hex)
    walls = plot.walls - {coming.hex} if end == "walled" else plot.walls
    plot = replace(plot, threat=None, lull_from=coming.day, walls=walls)
    campaign.plot = plot.marked(Mark(coming.blow, coming.hex, end))
    if end == "stopped":
        ref.note("blow.spared", place=place)
        ref.chronicle("blow.stopped", blow=blow.title, place=place)
        growth.earn(ref, game.hero, game.ruleset.one(Schemes).xp)
    elif end == "bought":
        if plot.announced > BLOWS:
            ref.tell("blow.paid-again", place=place)
        else:
            ref.tell("blow.paid", words=told(game, blow.bought, place=place))
        ref.chronicle("blow.bought", blow=blow.title, place=place)
    elif end == "walled":
        ref.aside("blow.walled", "tale", blow=blow.title, place=place)
        ref.chronicle("blow.walled", blow=blow.title, place=place)
    else:
        words = told(game, blow.falls, place=place)
        ref.aside("blow.fell", "tale", words=words)
        ref.note("blow.closed", place=place, services=[game.say(f"service.{key}") for key in blow.closes])
        ref.chronicle("blow.fell", words=words, blow=blow.title, place=place)
        campaign.tally(BLOWS_FALLEN, 1)
        clocks.tick(ref, game, CLOCK_ID)


def end(ref: Referee, game: Game) -> None:
    if plot := game.campaign.plot:
        game.campaign.plot = replace(plot, threat=None)
        clocks.stop(ref, game, CLOCK_ID)


def _lull(plot: Plot, tempo: Tempo) -> int:
    return tempo.lull + tempo.respite * plot.fallen if plot.announced else tempo.first


def _announce(ref: Referee, game: Game, plot: Plot, villain: Villain, tempo: Tempo) -> None:
    """Each blow in turn, and then again any that did not fall."""
    tried = [mark.blow for mark in plot.marks]
    number = [*(n for n in range(BLOWS) if n not in tried), *(m.blow for m in plot.marks if not m.fell)][0]
    blow = villain.blows[number]
    spot = _target(game, plot, blow)
    # A hero who drops everything can always get there.
    day = game.hero.day + max(tempo.notice, distance(game.campaign.hex, spot) + 2)
    game.campaign.plot = replace(plot, threat=Threat(number, spot, day), announced=plot.announced + 1)
    fog.hear_of(game, spot)
    clocks.start(ref, game, CLOCK_ID, villain.scheme, BLOWS)
    place = game.name_of(spot)
    if number not in tried:
        ref.tell("blow.warning", words=told(game, blow.warning, place=place))
    else:
        tries = game.campaign.tallies.get(key := f"blow-{number}-again", 0)
        game.campaign.tally(key, 1)
        words = "" if tries else told(game, blow.again, place=place)
        ref.tell("blow.again", words=words, blow=blow.title, place=place)
    ref.note("blow.due", place=place, way=fog.directions(game, spot), day=day, days=day - game.hero.day)
    ref.chronicle("blow.announced", blow=blow.title, place=place, day=day)


def _target(game: Game, plot: Plot, blow: Blow) -> Hex:
    """A settlement near home, of the blow's own kind and not yet struck, as far as the map allows."""
    home = game.world.home
    if blow.strikes == "home":
        return home
    struck = {home, *(mark.hex for mark in plot.marks)}
    unfit = {
        site.hex: (
            blow.strikes != "any" and (site.kind == "village") != (blow.strikes == "village"),
            site.hex in struck,
        )
        for site in game.world.settlements[: game.ruleset.one(Schemes).nearest]
    }
    best = [spot for spot, faults in unfit.items() if faults == min(unfit.values())]
    return Dice(game.world.seed).choice(f"blow {plot.announced}", best[:2])
