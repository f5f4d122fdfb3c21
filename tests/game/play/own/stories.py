"""A stored campaign with a story of its player's."""

from game.play.moves import begin_campaign
from rules.hero.creation import create_hero
from tests.game.campaigns import move
from tests.rules.table import world


def begin(user, opening, *moves):
    loaded = begin_campaign(user.pk, create_hero("Maud", "fighter"), world("table"), opening=opening)
    for key in moves:
        move(loaded, key)
    return loaded
