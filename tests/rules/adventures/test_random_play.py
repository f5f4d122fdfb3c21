"""Heroes who choose at random, and keep coming back, neither get stuck nor get paid twice."""

from random import Random

import pytest

from rules.play import play
from tests.rules.adventures.visit import Visit
from tests.rules.standard import CLASSES

ADVENTURES = ("circus", "fourth-wall", "stardust-valley")
MOST_MOVES = 1500
MOVES_AFTERWARDS = 60


def wealth(hero):
    return hero.xp_earned, hero.gold, hero.gems, hero.fate, len(hero.items), len(hero.titles)


def wander(visit, chance):
    """Plays random moves for ever, yielding the latest choice in a scene and whether the move paid."""
    choice = None
    while True:
        if not visit.game.stack and not visit.asking:
            visit.game.rewind = None
            visit.explore()
        moves = [move for move in visit.moves.values() if move.group in ("main", "quick", "table")]
        assert moves, f"stranded in {visit.at}"
        move, before, generation = chance.choice(moves), wealth(visit.hero), visit.hero.first_day
        if move.id.startswith("choice:"):
            choice = (visit.at, move.id), visit.game.campaign.turn
        visit.game = play(visit.game, move.id).game
        richer = any(now > then for now, then in zip(wealth(visit.hero), before, strict=True))
        yield choice, richer and visit.hero.first_day == generation and not visit.asking


@pytest.mark.parametrize("vitality", [4, 30])
@pytest.mark.parametrize("class_", CLASSES)
@pytest.mark.parametrize("adventure", ADVENTURES)
def test_every_class_reaches_an_ending_and_no_choice_pays_twice(adventure, class_, vitality):
    seed = f"{adventure} {class_} {vitality}"
    visit = Visit(adventure, class_, "club", "torch", "food", base_vitality=vitality)
    visit.game.campaign.secret = seed
    paid, left = {}, MOVES_AFTERWARDS
    for _, ((choice, turn), richer) in zip(range(MOST_MOVES), wander(visit, Random(seed)), strict=False):
        if richer:
            assert paid.setdefault(choice, turn) == turn, f"{choice} paid twice"
        left -= visit.finished
        if not left:
            break
    assert not left, f"no ending in {MOST_MOVES} moves"


@pytest.mark.parametrize("class_", CLASSES)
def test_the_escort_always_ends(class_):
    for seed in range(5):
        visit = Visit("circus", class_, "club", base_vitality=30).begin("escort")
        visit.game.campaign.secret = f"{class_} {seed}"
        steps = wander(visit, Random(seed))
        assert any(next(steps) and not visit.game.stack for _ in range(100))
