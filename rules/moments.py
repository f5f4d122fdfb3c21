"""The moments of a move, and the features that act at each, in order. `rules.play` knows none of them."""

from collections.abc import Callable

from rules.campaign import ankh
from rules.campaign.game import Game
from rules.engine.referee import Referee
from rules.story import joining
from rules.story.cast import reactions
from rules.story.own import clocks as own_clocks
from rules.story.own import events
from rules.story.quests import endings, progress
from rules.story.tale import beats, lairs, scheme

Feature = Callable[[Referee, Game], None]


def _forget_ankh_mark(ref: Referee, game: Game) -> None:
    if game.calm or endings.ended(game):
        game.ankh = None


# Once, with the hero in the home town.
CAMPAIGN_BEGINS: tuple[Feature, ...] = (lairs.begin, joining.begin)
# Before the move's own rule.
MOVE_BEGINS: tuple[Feature, ...] = (ankh.mark,)
# After it, and after every activity that it woke. These may still roll dice and ask questions.
MOVE_MADE: tuple[Feature, ...] = (
    progress.collect_pay,
    scheme.advance,
    beats.open_due_scene,
    reactions.react,
    endings.show_module_ending,
    own_clocks.keep_time,
    events.note_who_came_up,
    ankh.remember,
)
# While the hero is dead, until one of these revives them or ends their story.
HERO_FALLS: tuple[Feature, ...] = (ankh.revive, endings.die)
# Last, unless the move has stopped for an answer.
MOVE_ENDS: tuple[Feature, ...] = (_forget_ankh_mark,)
