"""Content comes from the game's own ruleset, and nothing that a game can hold is left out of its save."""

from dataclasses import dataclass
from typing import Literal

import pytest

from rules.campaign.activity import Activity
from rules.content.modules import ContentError
from rules.content.ruleset import STANDARD
from rules.engine.moves import IllegalMove
from rules.rulesets import checked
from rules.town.counter import Counter
from tests.rules.table import Table, with_module

MOSS_TROLL = """[monsters]
moss-troll = { names = ["Moss Troll"], types = ["plant"], difficulty = 4, vitality = %d, experience = 3 }
"""


def test_the_standard_ruleset_passes_its_own_check():
    assert checked(STANDARD) is STANDARD


def test_a_monster_is_added_in_three_lines():
    t = Table("traveller", "alchemists-fire", ruleset=with_module(MOSS_TROLL % 5))
    t.play("rule-fight", foes=["moss-troll"]).play("fight").play("flask:alchemists-fire")
    assert t.reload().foes == [4]


def test_games_with_different_rulesets_play_side_by_side():
    tables = [Table(ruleset=with_module(MOSS_TROLL % vitality)) for vitality in (5, 9)]
    for t in tables:
        t.play("rule-fight", foes=["moss-troll"]).play("fight")
    assert [t.play("attack", 6, 6).reload().foes for t in tables] == [[4], [8]]
    with pytest.raises(IllegalMove, match="no monster called 'moss-troll'"):
        Table().play("rule-fight", foes=["moss-troll"])


def test_two_modules_can_give_one_id_to_different_items():
    cap = '[items]\ncap = { name = "Cap", weight = 1, slot = "head", traits = { vitality = %d } }'
    heroes = [Table("bard", "cap", ruleset=with_module(cap % more)).reload().hero for more in (1, 2)]
    assert [hero.max_vitality for hero in heroes] == [4, 5]


def test_a_new_healing_spell_is_offered():
    ruleset = with_module('[spells.mend]\nname = "Mend"\nschool = "divine-magic"\ntext = "Heals."\nheals = 2')
    t = Table("priest", ruleset=ruleset, spells=("mend",), wounds=2)
    assert t.play("cast:mend").scores == (3, 2)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[monster.imp]", "no section called 'monster'. Did you mean 'monsters'"),
        ('[items]\nsword = { name = "Sword", weight = 1 }', "sword: this id is already taken"),
        (
            MOSS_TROLL.replace("%d", '5, specials = ["stnig"]'),
            "no special called 'stnig'. Did you mean 'sting'",
        ),
        ("[phrases]\nhello = 3", "hello: a phrase is some text"),
    ],
)
def test_a_mistake_in_a_module_fails_on_load(text, says):
    with pytest.raises(ContentError, match=says):
        with_module(text)


def test_a_new_town_service_is_saved_without_being_listed_anywhere(monkeypatch):
    t = Table().reload()
    monkeypatch.setattr(Activity, "kinds", dict(Activity.kinds))

    @dataclass(kw_only=True)
    class Baths(Counter):
        kind: Literal["baths"] = "baths"
        towels: int = 0

    t.game.push(Baths(towels=2))
    assert t.reload().game.stack == [Baths(towels=2)]
