import pytest

from rules import saves
from rules.campaign import stake
from rules.engine.moves import IllegalMove
from rules.prompts import legal_moves
from tests.rules.table import Table


def offered(table):
    return {move.id for move in legal_moves(table.game)}


@pytest.fixture
def two():
    table = Table("fighter", xp_earned=3, gold=90, wounds=1, day=7)
    table.play("recruit").play("join:wizard")
    return table


def test_a_green_hero_cannot_bring_in_another():
    assert "recruit" not in offered(Table("fighter", xp_earned=2))


def test_the_second_hero_starts_today_on_a_loan_and_cannot_change_until_it_is_earned(two):
    game = two.game
    assert (game.hero.class_, game.hero.day, game.hero_ref) == ("wizard", 7, "person/hero-1")
    assert stake.on_loan(game) and "recruit" not in offered(two)
    with pytest.raises(IllegalMove):
        two.play("change-hero")


def test_changing_back_and_forth_makes_and_heals_nothing(two):
    two.game.hero.xp_earned, two.game.hero.day = 3, 20
    wizard = two.game.hero.copy()
    two.play("change-hero")
    fighter = two.game.hero
    assert (two.game.hero_ref, fighter.gold, fighter.wounds, fighter.day) == ("person/hero-0", 90, 1, 20)
    two.game = saves.load_game(saves.save_game(two.game))
    two.play("change-hero")
    assert two.game.hero == wizard


def test_a_successor_has_a_reference_of_their_own_and_no_third_hero_joins(two):
    two.game.hero.xp_earned = 3
    two.play("retire").play("successor:priest")
    two.game.hero.xp_earned = 3
    assert list(two.game.heroes) == ["person/hero-1", "person/hero-2", "person/hero-0"]
    assert "recruit" not in offered(two) and "change-hero" in offered(two)
