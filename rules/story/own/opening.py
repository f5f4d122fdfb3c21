"""How a campaign begins: the way to play, who the hero was, and what they want."""

from dataclasses import replace

from rules.campaign.game import Game
from rules.campaign.own_story import Mode
from rules.campaign.plot import Plot
from rules.content.schema import Content
from rules.engine.referee import Referee
from rules.story.own import vows
from rules.story.own.fields import Label, NoFields, OneLine, without_full_stop
from rules.story.tale import lairs
from rules.story.tale.telling import tale_for


class Opening(Content):
    mode: Mode = "tale"
    past: OneLine = ""
    want: Label = ""


def begin(ref: Referee, game: Game, opening: Opening) -> None:
    hero, name, past = game.hero, game.hero_name, without_full_stop(opening.past)
    game.campaign.own = replace(game.campaign.own, past=past)
    if game.mapless:
        ref.chronicle("opening.gamebook", hero=name, calling=hero.calling, gold=hero.gold)
    else:
        code = "opening.came" if opening.want or opening.mode == "own" else "tale.hero-came"
        ref.chronicle(code, hero=name, calling=hero.calling, place=game.place_name, gold=hero.gold)
    if past:
        ref.chronicle("opening.past", hero=name, past=past)
    if opening.want:
        vows.swear(ref, game, vows.NewVow(title=opening.want, final=True))


def invite_tale(ref: Referee, game: Game, _: NoFields) -> None:
    """SCRAWL's villain joins a story that had none, and the ending becomes the tale's."""
    campaign = game.campaign
    campaign.plot = Plot(tale_for(game.world.seed, game.ruleset).id, lull_from=game.hero.day)
    for vow in vows.vows(game):
        game.put(replace(vow, final=False))
    lairs.begin(ref, game)
