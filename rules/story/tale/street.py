"""The tale in a settlement: its opening, meeting or buying off a blow, and mending one that fell."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import calendar
from rules.campaign.game import Game
from rules.campaign.plot import Mark, Threat
from rules.engine.moves import Move, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Stakes
from rules.story.quests import deadlines
from rules.story.scenes.passage import open_scene
from rules.story.scenes.schema import Scene
from rules.story.tale import scheme
from rules.story.tale.schema import Schemes
from rules.story.tale.telling import told, villain_of
from rules.text.phrases import phrase


def moves(game: Game) -> Iterator[Move]:
    villain, campaign = villain_of(game), game.campaign
    if villain is None:
        return
    if campaign.hex == game.world.home and villain.opening not in campaign.played and not campaign.seals:
        scene = game.ruleset[Scene][villain.opening]
        act = do(open_scene, game, scene)
        yield Move("tale:opening", scene.title, act, "The tale begins here", "mail-open", role="visit")
    if coming := scheme.threat(game):
        yield from _against(game, coming)
    for scar in scheme.scars_at(game, campaign.hex)[:1]:
        yield from _mending(game, scar)


def scar_text(game: Game) -> str:
    """What the street looks like, where a blow has fallen."""
    scars = scheme.scars_at(game, game.campaign.hex)
    return told(game, scheme.blow_of(game, scars[0]).scar, place=game.place_name) if scars else ""


def closed(game: Game, service: str) -> str:
    """The refusal, if a blow has shut it."""
    for scar in scheme.scars_at(game, game.campaign.hex):
        if service in (blow := scheme.blow_of(game, scar)).closes:
            return game.say(phrase("blow.shut", blow=blow.title))
    return ""


def price(game: Game) -> int:
    """Of buying off the blow that is coming."""
    rules, plot = game.ruleset.one(Schemes), game.campaign.plot
    return rules.price + rules.price_rise * (plot.announced - 1 if plot else 0)


def _against(game: Game, coming: Threat) -> Iterator[Move]:
    blow, gold, here = scheme.blow_of(game, coming), price(game), coming.hex == game.campaign.hex
    if here and not coming.faced:
        act, note = do(_face, game, coming), game.say(phrase("blow.one-try", blow=blow.title))
        label = game.say("blow.meet-again") if scheme.reprisal(game) else told(game, blow.meet)
        yield Move("tale:meet", label, act, note, "flag", role="visit")
    refusal = short_of(game.hero.gold, gold)
    yield Move(
        "tale:buy-off",
        f"Buy off the blow at {game.name_of(coming.hex)}",
        do(_buy_off, game, gold),
        game.say(phrase("blow.called-off", blow=blow.title)),
        icon="coins",
        group="more" if refusal else "quick",
        refusal=refusal,
        role="bribe",
        stakes=Stakes(Amounts(gold=gold), prizes=("reprieve",)),
    )


def _mending(game: Game, scar: Mark) -> Iterator[Move]:
    rules, label = game.ruleset.one(Schemes), told(game, scheme.blow_of(game, scar).mend)
    for key, note, icon, cost in (
        ("pay", "Hire it done", "coins", Amounts(gold=rules.mend_gold)),
        ("work", "Do it yourself", "hammer", Amounts(days=rules.mend_days)),
    ):
        yield Move(
            f"tale:mend:{key}",
            label,
            do(_mend, game, scar, cost),
            f"{note}. Opens what was shut",
            icon,
            "quick",
            short_of(game.hero.gold, cost.gold),
            role="rest" if cost.days else "buy",
            stakes=Stakes(cost, troubles=deadlines.missed(game, cost.days)),
        )


def _face(ref: Referee, game: Game, coming: Threat) -> None:
    if plot := game.campaign.plot:
        game.campaign.plot = replace(plot, threat=replace(coming, faced=True))
        open_scene(
            ref, game, scheme.reprisal(game) or game.ruleset[Scene][scheme.blow_of(game, coming).scene]
        )


def _buy_off(ref: Referee, game: Game, gold: int) -> None:
    game.hero.gold -= gold
    scheme.settle(ref, game, "bought")


def _mend(ref: Referee, game: Game, scar: Mark, cost: Amounts) -> None:
    game.hero.gold -= cost.gold
    if cost.days:
        calendar.pass_days(ref, game, cost.days)
    if plot := game.campaign.plot:
        game.campaign.plot = plot.marked(replace(scar, end="mended"))
    blow, place = scheme.blow_of(game, scar), game.place_name
    ref.tell("blow.mending", words=told(game, blow.mended, place=place))
    ref.chronicle("blow.mended", blow=blow.title, place=place)
