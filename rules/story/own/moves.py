"""Which moves of the player's story can be made now. Bots make none of them, so no prompt lists them."""

from collections.abc import Callable, Iterator
from typing import Concatenate, ParamSpec

from rules.campaign.game import Game
from rules.campaign.own_story import HIGHEST_TENSION
from rules.engine.moves import FormMove
from rules.engine.referee import Referee
from rules.story.own import clocks, foes, gains, gamebook, opening, people, places, scenes, vows
from rules.story.own.fields import NoFields
from rules.story.tale.schema import Tale

P = ParamSpec("P")


def own_moves(game: Game) -> dict[str, FormMove]:
    if not game.calm:
        return {}
    campaign = game.campaign
    moves = {
        "swear": FormMove(vows.NewVow, vows.swear),
        "amend": FormMove(vows.NewTerms, vows.amend),
        "person": FormMove(people.PersonFields, people.describe_person),
        "faction": FormMove(people.NewFaction, people.found_faction),
        "place": FormMove(places.NewPlace, places.put),
        "clock": FormMove(clocks.NewClock, clocks.start),
        "quick-fight": FormMove(foes.QuickFoe, foes.fight),
        "gain-or-lose": FormMove(gains.GainOrLoss, gains.apply),
    }
    if not scenes.framed(game):
        moves["frame"] = FormMove(scenes.NewScene, scenes.frame)
    if game.mapless:
        moves["turn-to"] = FormMove(gamebook.NextSection, gamebook.turn_to)
    elif not (campaign.plot or campaign.won or campaign.seals or game.stack) and _has_tale_to_tell(game):
        moves["invite-tale"] = FormMove(NoFields, opening.invite_tale)
    return moves | dict(_clicks(game))


def _has_tale_to_tell(game: Game) -> bool:
    return bool(game.world.lairs and game.ruleset[Tale])


def _clicks(game: Game) -> Iterator[tuple[str, FormMove]]:
    """Each names its quest or clock in its id, and so needs only a button."""
    campaign = game.campaign
    for tension in range(1, HIGHEST_TENSION + 1):
        if tension != campaign.own.tension:
            yield f"tension:{tension}", _click(scenes.set_tension, tension)
    for quest in campaign.quests:
        if quest.progress < (quest.boxes or vows.USUAL_BOXES):
            yield f"mark:{quest.id}", _click(vows.mark, quest, 1)
        if quest.progress:
            yield f"unmark:{quest.id}", _click(vows.mark, quest, -1)
        if quest.kind == "vow":
            yield f"fulfil:{quest.id}", _click(vows.fulfil, quest)
            yield f"forsake:{quest.id}", _click(vows.forsake, quest)
    for clock in campaign.clocks:
        if clocks.is_own(clock) or not campaign.rules.ironman:
            yield f"tick:{clock.id}", _click(clocks.tick, clock, 1)
            if clock.filled:
                yield f"untick:{clock.id}", _click(clocks.tick, clock, -1)
        if clocks.is_own(clock):
            yield f"stop:{clock.id}", _click(clocks.stop, clock)


def _click(
    rule: Callable[Concatenate[Referee, Game, P], None], *args: P.args, **kwargs: P.kwargs
) -> FormMove:
    return FormMove(NoFields, lambda ref, game, _: rule(ref, game, *args, **kwargs))
