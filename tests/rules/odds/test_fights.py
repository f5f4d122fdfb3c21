"""The figures, against the rulings and against a separate calculation."""

import doctest
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rules.content.ruleset import STANDARD
from rules.engine.words import UnknownName, slug
from rules.hero.hero import Hero
from rules.odds import Odds, fight_odds, fights, win_chance
from rules.odds.chain import Chain
from tests.rules.odds import by_hand
from tests.rules.standard import MONSTERS, band

CLASSES = ("fighter", "trickster", "wizard", "priest", "traveller", "bard")
WEAPONS = ("sword", "mace", "two-handed-sword", "morningstar", "staff", "fists")


@pytest.fixture(autouse=True)
def _cold():
    fights.forget()
    yield
    fights.forget()


@pytest.mark.parametrize(
    ("class_", "foes", "stance", "win"),
    [
        ("Fighter", ["Goblin"], "attack", 2176 / 2187),
        ("Fighter", ["Orc"], "attack", 459 / 512),
        ("Bard", ["Orc"], "attack", 1 / 2),
        ("Bard", ["Orc"], "defensive", 2133 / 3125),
        ("Priest", ["Zombie"], "attack", 1540096 / 1594323),
        ("Fighter", ["Warrior"], "attack", 240625 / 531441),
        ("Wizard", ["Goblin", "Goblin"], "attack", 3152 / 6561),
        ("Fighter", ["Troll"], "attack", 131949 / 262144),
        ("Traveller", ["Giant Spider"], "attack", 27 / 64),
        ("Wizard", ["Wizard"], "attack", 27 / 64),
        ("Priest", ["Wraith"], "attack", 1701 / 3125),
    ],
)
def test_the_fractions_in_the_rulings_hold(class_, foes, stance, win):
    assert fight_odds(class_, foes, stance=stance) == (pytest.approx(win, abs=1e-12), None)


@pytest.mark.parametrize(("foe", "win"), [("Lesser Demon", 0.263423), ("Hydra", 0.029611)])
def test_the_decimals_in_the_rulings_hold(foe, win):
    assert fight_odds("fighter", [foe]).chance == pytest.approx(win, abs=5e-7)


@pytest.mark.parametrize("name", by_hand.BOOK)
def test_every_monster_agrees_with_the_separate_calculation(name):
    dice = Random(name)
    for class_, weapon in zip(CLASSES, dice.sample(WEAPONS, 6), strict=True):
        for stance in ("attack", "defensive"):
            sheet = {"vitality": dice.randint(2, 6), "will": dice.randint(1, 3), "weapon": weapon}
            expected = by_hand.win(class_, [name], stance=stance, **sheet)
            odds = fight_odds(class_, [name], stance=stance, **sheet)
            assert odds == (pytest.approx(expected, abs=1e-11), None), (class_, stance, sheet)


def test_the_separate_calculation_covers_the_whole_book():
    book = dict(STANDARD.sources("monsters"))["rulebook.toml"]
    assert {slug(name) for block in book.values() for name in block["names"]} == set(by_hand.BOOK)


@pytest.mark.parametrize(
    "foes",
    [
        "orc orc orc",
        "priest priest goblin",
        "goblin hydra",
        "vampire vampire",
        "manticore manticore",
        "goblin manticore manticore",
        "poisonous-snake poisonous-snake giant-spider",
        "wizard lesser-demon",
        "pixie centaur banshee",
        "gargoyle skeleton gorgon",
    ],
)
@pytest.mark.parametrize("stance", ["attack", "defensive"])
def test_groups_agree_with_the_separate_calculation(foes, stance):
    sheet = {"vitality": 9, "will": 1, "weapon": "morningstar", "stance": stance}
    expected = by_hand.win("fighter", foes.split(), **sheet)
    assert fight_odds("fighter", foes.split(), **sheet) == (
        pytest.approx(expected, rel=1e-6, abs=1e-12),
        None,
    )


@pytest.mark.parametrize(
    "foes", ["medium-demon manticore banshee", "hydra vampire priest", "sanguine-goblin " * 3, "dragon " * 3]
)
def test_the_most_tangled_trios_are_exact_at_twelve_vitality(foes):
    assert fight_odds("fighter", foes.split(), vitality=12, stance="defensive").exact


def test_every_single_monster_is_exact_at_twelve_vitality():
    assert all(fight_odds("bard", [name], vitality=12, will=6).exact for name in MONSTERS)


def test_a_rout_counts_as_a_win():
    # One blow from death, the hero must land three in a row, at 1/2 each. Then morale 11 breaks
    # on a 12 alone, and otherwise it takes two more.
    coward = MONSTERS["orc"].model_copy(update={"vitality": 5, "morale": 11})
    odds = win_chance(Hero("Ada", "bard", base_vitality=1), [coward])
    assert odds.chance == pytest.approx(1 / 8 * (1 / 36 + 35 / 36 / 4))


def test_a_charge_is_followed_by_plain_attacks():
    # With 1 Vitality: hit on two dice, dodge the free hit, then hit on one die.
    assert fight_odds("bard", ["goblin"], vitality=1, stance="charge").chance == pytest.approx(
        8 / 9 / 2 * 2 / 3
    )


@pytest.mark.parametrize("stance", ["attack", "defensive", "charge"])
def test_past_the_budget_it_is_a_seeded_estimate_and_says_so(monkeypatch, stance):
    foes = ["giant-spider", "centaur", "priest"]
    exact = fight_odds("fighter", foes, vitality=12, stance=stance)
    fights.forget()
    monkeypatch.setattr(fights, "STATE_BUDGET", 100)
    estimate = fight_odds("fighter", foes, vitality=12, stance=stance)
    assert exact.exact
    assert (estimate.exact, estimate.text[:6]) == (False, "about ")
    assert abs(estimate.chance - exact.chance) < 1.5 * estimate.margin < 0.05
    fights.forget()
    assert fight_odds("fighter", foes, vitality=12, stance=stance) == estimate


@pytest.mark.parametrize(
    ("chance", "text"), [(0, "0%"), (1e-9, "under 1%"), (0.5, "50%"), (0.9999, "over 99%"), (1, "100%")]
)
def test_only_a_certainty_is_shown_as_one(chance, text):
    assert Odds(chance).text == text


@pytest.mark.parametrize(
    ("changes", "error", "says"),
    [
        ({"class_": "figter"}, UnknownName, "'fighter'"),
        ({"foes": ["giant spidr"]}, UnknownName, "'giant spider'"),
        ({"weapon": "swrod"}, UnknownName, "'sword'"),
        ({"stance": "defence"}, UnknownName, "'defensive'"),
        ({"vitality": 0}, ValueError, "Vitality runs from 1 to 99"),
        ({"will": 100}, ValueError, "Will runs from 1 to 99"),
        ({"foes": []}, ValueError, "from 1 to 8 foes"),
        ({"foes": ["orc"] * 9}, ValueError, "from 1 to 8 foes"),
    ],
)
def test_a_bad_argument_is_explained(changes, error, says):
    with pytest.raises(error, match=says):
        fight_odds(**{"class_": "fighter", "foes": ["orc"], **changes})


def test_the_documented_example_runs():
    assert doctest.testmod(fights) == (0, 1)


def test_a_fight_already_worked_out_plays_no_more_rounds(monkeypatch):
    hero, foes = Hero("Ada", "fighter"), band(["hydra"])
    first = win_chance(hero, foes)
    monkeypatch.setattr(Chain, "_round", lambda *_: pytest.fail("worked out again"))
    hero.xp, hero.gold = 0, 900
    assert win_chance(hero, foes) == first


def test_the_cache_stays_within_its_limits(monkeypatch):
    monkeypatch.setattr(fights, "KEPT_FIGHTS", 5)
    monkeypatch.setattr(fights, "KEPT_RESULTS", 300)
    for name in MONSTERS:
        fight_odds("fighter", [name], vitality=6)
        assert len(fights._kept) <= 5
        assert sum(len(chain) for chain, _ in fights._kept.values()) <= 300
    assert fights._kept


def test_threads_asking_about_one_fight_all_get_the_right_answer():
    def ask(wounds):
        return win_chance(Hero("Ada", "fighter", 9, wounds=wounds), band(["vampire", "manticore"])).chance

    alone = [ask(wounds) for wounds in range(8)]
    fights.forget()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, [*range(8)] * 3)) == pytest.approx(alone * 3, rel=1e-9)
