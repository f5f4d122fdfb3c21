"""What a move says that it could cost, against what it does cost."""

from itertools import combinations
from random import Random

import pytest

from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.combat.traps import Trap
from rules.content.ruleset import STANDARD
from rules.encounters.hazard import Hazard
from rules.encounters.meeting import Meeting
from rules.encounters.terms import Terms
from rules.engine.dice import Dice
from rules.engine.stakes import Worst
from rules.hero.traits import Condition
from rules.play import play
from tests.rules.table import Table

SPECIALS = list(STANDARD[Special])
KIT = ("sword", "axe", "vampire sword", "bow", "spear", "acid", "smoke-bomb", "healing-salve", "waterskin")


class PoorDice(Dice):
    """Fair dice seldom find the worst case."""

    def face(self, key):
        return (1, 1, 1, 2, 3, 4, 5, 6, 6)[self.below(key, 9)]


def monster(specials, vitality=3):
    fields = {"specials": specials, "vitality": vitality, "difficulty": 4, "experience": 1, "morale": 7}
    return Monster(id="thing", name="Thing", types=("humanoid",), **fields)


def keep_to_its_word(table, move, luck):
    """Plays it, spending nothing more."""
    hero, worst = table.hero, move.worst
    turn = play(table.game, move.id, dice=PoorDice(str(luck.random())))
    table.game = turn.game
    if table.asking:
        assert not table.game.rewind.question.fatal or worst.fatal, move.id
    elif not worst.fatal:
        assert table.hero.alive, move.id
        # It says that it stops short of death, and names no figure.
        if move.role != "fight-on":
            assert table.hero.wounds - hero.wounds <= worst.vitality, move.id
            assert hero.will - table.hero.will <= worst.will, move.id


def brawl(monsters, luck):
    conditions = luck.choice([(), (), (Condition("pot-valiant"),)])
    scores = {"base_vitality": luck.randint(1, 7), "base_will": luck.randint(1, 3), "xp": luck.randint(0, 1)}
    spells = tuple(luck.sample(("speed", "bolt", "shield", "cure"), luck.randint(0, 2)))
    table = Table("fighter", *luck.sample(KIT, 2), spells=spells, conditions=conditions, **scores)
    table.game.push(Meeting(monsters=monsters, terms=Terms("Things", surprised=luck.random() < 0.3)))
    for _ in range(5):
        moves = [move for move in table.moves.values() if move.group != "offer" and move.role != "bribe"]
        keep_to_its_word(table, luck.choice([move for move in moves if not move.perilous] or moves), luck)
        if table.scene != "fight" or table.asking:
            return


@pytest.mark.parametrize("first", SPECIALS)
def test_with_any_two_specials_a_move_costs_no_more_than_it_said(first):
    luck = Random(first)
    brawl((monster((first,)),), luck)
    for pair in combinations(SPECIALS, 2):
        if pair[0] == first:
            brawl((monster(pair),), luck)


@pytest.mark.parametrize("seed", range(5))
def test_against_mixed_bands_a_move_costs_no_more_than_it_said(seed):
    luck = Random(seed)
    for _ in range(30):
        sizes = [luck.randint(1, 4) for _ in range(luck.randint(2, 3))]
        brawl(tuple(monster(luck.sample(SPECIALS, size), luck.randint(1, 3)) for size in sizes), luck)


@pytest.mark.parametrize("trap", STANDARD[Trap])
def test_disarming_costs_no_more_than_it_said(trap):
    luck = Random(trap)
    for vitality in (1, 2, 3, 4) * 3:
        table = Table("bard", "torch", base_vitality=vitality, base_will=1)
        table.delve({"trap": "hail-of-arrows", "level": 2}, {"level": 2})
        table.game.push(Hazard(trap=trap))
        keep_to_its_word(table, table.moves["disarm"], luck)


@pytest.mark.parametrize("trap", ["trapdoor", "teleport"])
def test_a_trap_never_lands_the_hero_on_a_hidden_one(trap):
    for seed in range(8):
        table = Table("bard", "torch").delve({"trap": "arrow", "level": 2}, {"level": 2})
        table.game.push(Hazard(trap=trap))
        table.game.campaign.turn = seed
        assert table.play("disarm", 1).game.campaign.room == 2


@pytest.mark.parametrize(("vitality", "fatal"), [(2, True), (3, False)])
def test_a_centaurs_charge_is_counted_by_whatever_lets_it_come(vitality, fatal):
    def table():
        return Table("bard", "sword", "healing-salve", base_vitality=vitality + 1, wounds=1, xp=1)

    charge = Worst(vitality=2, fatal=fatal)
    moves = table().meet("centaur").moves
    assert [moves[key].worst for key in ("sneak", "talk", "run")] == [charge] * 3
    assert table().meet("centaur", surprised=True).moves["fight"].worst == charge
    moves = table().fight("centaur").moves
    assert moves["ambush"].worst == charge
    assert moves["use:healing-salve"].worst.vitality == 1


def test_running_counts_the_poison_that_the_free_hit_brings():
    assert Table(base_vitality=5).fight("giant-spider").moves["escape"].worst == Worst(vitality=3)


def test_speed_paid_for_in_vitality_counts_the_poison_owed():
    table = Table("bard", "sword", base_vitality=4, strain=3, spells=("speed",)).fight("giant-spider")
    assert table.play("attack", 1).moves["escape:cast:speed"].worst == Worst(vitality=3, fatal=True)


def test_fight_on_stops_before_a_round_that_could_kill():
    table = Table("bard", "sword", base_vitality=6).fight("troll").play("fight-on", 1, 1, 1, 1)
    assert table.hero.vitality == 2
    assert "fight-on" not in table.moves
    assert table.game.recent[-1].code == "fight.too-risky"


def test_fight_on_stops_when_half_of_the_heros_vitality_is_gone_and_says_so_first():
    table = Table("bard", "sword", base_vitality=9).fight("orc")
    assert "down to 4 Vitality" in table.moves["fight-on"].hint
    assert (table.play("fight-on", *[1] * 5).hero.vitality, "fight-on" in table.moves) == (4, True)
