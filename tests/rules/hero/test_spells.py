"""Each spell, from each thing that can cast it."""

import pytest

from rules.hero.magic import castings
from tests.rules.standard import ITEMS, MAKES, SPELLS, TABLES
from tests.rules.table import Table

WIZARDRY = "bolt dispel open illusion levitate shield prowess invisibility scry charm speed strength"
ALL = f"{WIZARDRY} bless cure holy-light"
DAILY = {
    **{f"wand-of-{spell}": spell for spell in ("bolt", "dispel", "open", "illusion", "charm", "shield")},
    "staff-of-protection": "dispel shield",
    "staff-of-war": "prowess strength",
    "staff-of-seeing": "scry open",
    "staff-of-deception": "illusion invisibility",
    "staff-of-enchantment": "charm bless",
    "staff-of-life": "cure holy-light",
    "spell-resistance light-armour": "dispel",
    "staff-of-the-magi": WIZARDRY,
    "divine-robes": "cure bless holy-light",
    "crown-of-lordly-might": "scry bless prowess",
    "helm-of-brilliance": "bolt holy-light strength",
    "intelligent bow": "scry",
    "ankh": "cure",
}
SPENT = {f"scroll-of-{spell}": spell for spell in WIZARDRY.split()}
SPENT |= {f"potion-of-{spell}": spell for spell in ("strength", "invisibility", "speed")}
SOURCES = {**DAILY, **SPENT, "wishes ring": ALL}
PASSES = {
    "dispel": "resist-magic",
    "open": "lock-picking",
    "levitate": "climbing jumping",
    "invisibility": "hiding sneaking",
    "scry": "perception",
    "charm": "persuasion",
    "speed": "dodging running",
    "strength": "strength",
}


def caster(*items, **sheet):
    """One die for everything, and able to use scrolls, wands and staves."""
    sheet = {"spells": (), "trained": ("magical-script", "artifice"), "base_vitality": 9, **sheet}
    return Table("priest", *items, **sheet)


def passed(t):
    return any(event.text == "Success." for event in t.game.recent)


def works(t, spell):
    """Casts the spell where it matters, and says whether it had its printed effect."""
    cast = f"cast:{spell}"
    match spell:
        case "bolt":
            return t.fight("wraith").use(cast).foes == [3]
        case "illusion":
            return t.fight("orc").play("attack", 1).take(cast, 4).foes == [2]
        case "shield":
            t.fight("orc").use(cast)
            return [t.play("attack", 1).hero.wounds for _ in range(4)] == [0, 0, 0, 1]
        case "prowess":
            return t.fight("orc").use(cast).play("attack", 1, 4).play("attack", 1, 4).foes == [1]
        case "strength":
            return t.fight("knight").use(cast).play("attack", 5, 3).play("attack", 5, 4).foes == [4]
        case "bless":
            return passed(t.play("free-test", 3).take(cast, 4))
        case "cure":
            t.hero.wounds = 2
            return t.use(cast).hero.wounds == 1
        case "holy-light":
            t.fight("orc", "zombie", "demon-servant").use(cast)
            return t.play("attack", *[6] * 5).foes == [2, 4, 2]
    return passed(t.play("free-test", 1, ability=PASSES[spell].split()[0]).take(cast))


def ready(t):
    """The spells that the hero's items could cast now."""
    return {casting.spell.id for casting in castings(t.hero, SPELLS.values())}


@pytest.mark.parametrize("spell", ALL.split())
def test_a_spell_from_memory_costs_one_will(spell):
    t = caster(spells=(spell,))
    assert works(t, spell)
    assert t.hero.will == 2


@pytest.mark.parametrize(("source", "spell"), [(s, spell) for s in SOURCES for spell in SOURCES[s].split()])
def test_a_spell_from_an_item_costs_no_will_and_uses_the_item_as_printed(source, spell):
    t = caster(source)
    everything = set(SOURCES[source].split())
    assert ready(t) == everything
    assert works(t, spell)
    assert (t.hero.will, t.kit) == (3, [] if source in SPENT else [source])
    left = {"staff-of-the-magi": set(), "wishes ring": everything}.get(source, everything - {spell})
    assert ready(t) == left
    t.hero.day += 1
    assert ready(t) == (set() if source in SPENT else everything)


def test_everything_on_the_treasure_tables_that_casts_is_tested_here():
    found = {row.make or row.item for table in TABLES.values() for row in table.rows}
    casting = {key for key, kind in (ITEMS | MAKES).items() if kind.traits.casts and key in found}
    assert casting == {source.split()[0] for source in SOURCES}


@pytest.mark.parametrize("source", SOURCES)
def test_scrolls_wands_and_staves_cost_the_untrained_one_experience_and_teach_nothing(source):
    gated = source.startswith(("scroll", "wand", "staff")) and source != "staff-of-the-magi"
    assert bool(ready(caster(source, trained=()))) != gated
    t = caster(source, trained=(), xp=1)
    assert works(t, SOURCES[source].split()[0])
    assert (t.hero.xp, t.hero.spells, t.hero.trained) == (1 - gated, (), ())


@pytest.mark.parametrize("spell", PASSES)
def test_an_answering_spell_passes_just_the_tests_that_it_names(spell):
    for ability in " ".join(PASSES.values()).split():
        t = caster(spells=(spell,)).play("free-test", 1, ability=ability)
        assert (bool(t.offers) and passed(t.take("cast"))) == (ability in PASSES[spell].split())


def test_wishes_are_three_ever():
    t = caster("wishes amulet", wounds=5)
    for _ in range(3):
        t.use("cast:cure").hero.day += 1
    assert (t.hero.wounds, ready(t)) == (2, set())


def test_with_no_will_a_spell_costs_vitality_but_never_the_last_point():
    t = caster(spells=("bolt",), strain=3, base_vitality=2).fight("knight").play("cast:bolt")
    assert (t.scores, t.foes) == ((1, 0), [6])
    assert "cast:bolt" not in t.play("attack", 5).moves


def test_an_answer_does_not_take_the_rounds_action():
    t = caster(spells=("shield", "bolt")).fight("orc").play("attack", 1).take("cast:shield")
    assert (t.hero.ward, t.play("cast:bolt").foes, t.scores) == (2, [2], (9, 1))


def test_a_shield_is_refilled_not_stacked_and_ends_with_the_fight():
    t = caster(spells=("shield",)).fight("orc").play("cast:shield").play("attack", 1).play("cast:shield")
    assert (t.hero.ward, t.finish_fight().hero.ward) == (3, 0)


def test_outside_a_fight_a_shield_lasts_one_blow():
    t = caster(spells=("shield",)).play("rule-trap", 1, trap="arrow").take("cast:shield")
    assert (t.hero.wounds, t.play("rule-trap", 1, trap="arrow").hero.wounds) == (0, 1)


def test_a_shield_does_not_outlast_a_blow_that_something_else_stopped():
    t = caster(spells=("shield", "cure")).play("rule-trap", 1, trap="poison-gas")
    assert t.take("cast:shield").take("cast:cure").hero.ward == 0


def test_lasting_spells_do_not_stack_with_themselves_and_end_with_the_fight():
    t = caster(spells=("prowess",)).fight("orc").play("cast:prowess").play("attack", 4, 4)
    assert "cast:prowess" not in t.moves
    assert t.finish_fight().fight("orc").play("attack", 4).foes == [2]


def test_prowess_helps_a_dodge_too():
    t = caster(spells=("prowess",)).fight("chimera").play("cast:prowess")
    assert t.play("attack", 1, 6, 1, 6).hero.wounds == 0


def test_holy_light_is_never_countered_or_resisted():
    t = caster(spells=("holy-light",)).fight("greater-demon").play("cast:holy-light")
    assert t.play("attack", 1, 1, 6, 6).foes == [5]


def test_illusion_works_only_on_humanoids_and_like_charm_can_be_countered():
    assert caster(spells=("illusion",)).fight("wolf").play("attack", 1).offers == []
    t = caster(spells=("illusion",)).fight("wizard").play("attack", 1).take("cast:illusion", 3)
    assert (t.foes, t.scores) == ([3], (8, 2))
    t = caster("scroll-of-charm").meet("wizard").play("talk", 1).take("cast:charm", 3)
    assert (t.scene, t.kit) == ("fight", [])


@pytest.mark.parametrize("source", ["scroll-of-speed", "potion-of-speed"])
def test_speed_escapes_untouched(source):
    t = caster(source).fight("troll").use("escape:cast:speed")
    assert (t.scene, t.hero.wounds, t.kit) == ("town", 0, [])


def test_cure_and_its_potion_end_a_disease_without_healing():
    for t, move in ((caster(spells=("cure",)), "cast:cure:fever"), (caster("potion-of-curing"), "use:")):
        t.play("edit-sheet", conditions=["fever"], wounds=1).use(move)
        assert (t.hero.conditions, t.hero.wounds) == ((), 1)


@pytest.mark.parametrize(("foe", "offers"), [("orc", ["cast:illusion"]), ("wolf", [])])
def test_illusion_rerolls_running_from_a_humanoid(foe, offers):
    assert Table("wizard", spells=("illusion",)).meet(foe).play("run", 1).offers == offers


def test_a_guns_charges_are_not_called_wishes():
    moves = Table("fighter", "plasma-rifle").fight("orc").moves
    assert moves["cast:bolt:0"].hint.startswith("1 of 3 uses")
