from collections import Counter

import pytest

from rules.campaign import fog
from rules.combat.behaviours import Heavy, Watchful
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story.scenes.henchfreaks import roll_henchfreaks
from rules.story.scenes.needs import met
from rules.story.scenes.schema import Scene
from tests.rules.adventures.visit import Visit


def on_the_case(*args, **sheet):
    return Visit("circus", *args, **sheet).explore().choose("A reward")


def find_clue(visit):
    return visit.choose("Knock on doors").lucky("choice:0")


def test_the_third_clue_brings_the_henchfreaks():
    visit = on_the_case()
    assert [find_clue(visit).at for _ in range(3)] == ["circus-day", "circus-day", "circus-henchfreaks"]
    assert "You fight two henchfreaks" in visit.button("Take them both").hint
    assert len(visit.choose("Take them both").reload().foes) >= 2
    assert visit.lucky("fight").finish_fight().choose("Count on").at == "circus-day"
    assert find_clue(visit).at == "circus-day"


def test_each_of_the_ten_clues_comes_once_and_not_in_order():
    visit, asked = on_the_case(), []
    for _ in range(10):
        asked.append(visit.choose("Knock on doors").at)
        if visit.lucky("choice:0").at == "circus-henchfreaks":
            visit.succeed("Lose them", "Count on")
    in_order = [f"clue-{n}" for n in range(1, 11)]
    assert set(asked) == set(in_order)
    assert asked != in_order
    assert "Knock on doors" not in [move.label for move in visit.moves.values()]


def test_six_clues_rouse_the_hamlet_which_leaves_only_the_master_of_ceremonies():
    visit = on_the_case()
    for _ in range(6):
        assert not any(move.label.startswith("Rouse") for move in visit.moves.values())
        if find_clue(visit).at == "circus-henchfreaks":
            visit.succeed("Lose them", "Count on")
    assert visit.succeed("Rouse").at == "circus-master"


def test_the_children_can_be_brought_home_without_a_fight():
    visit = on_the_case().succeed("Comb", "Go to the troupe", "Creep", "Go round", "Hold hands")
    visit.choose("Take the reward")
    assert (visit.hero.gold, visit.hero.foes_beaten, visit.finished) == (25 + 60, 0, True)
    assert visit.reported("quest.closed") == ["The missing children"]
    assert visit.explore().at == "circus-after-happy"


def test_all_four_goblins_can_be_beaten():
    visit = on_the_case("fighter", "sword", base_vitality=8, base_will=8)
    for labels in (
        ("Sit up", "Step between"),
        ("Go to the troupe", "Walk up", "Fight"),
        ("Tell the children",),
        ("Close the show",),
    ):
        visit.succeed(*labels).finish_fight()
    assert (visit.hero.foes_beaten, visit.hero.titles) == (4, ("the Showstopper",))
    assert visit.leave_treasure().at == "circus-homecoming"


def test_the_circus_leaves_after_the_fifth_night():
    visit = on_the_case()
    nights = [visit.choose("Let the mayor").at for _ in range(5)]
    assert nights == ["circus-day"] * 4 + ["circus-leaving"]
    visit.choose("Go and tell")
    assert (visit.hero.gold, visit.finished) == (25, True)
    assert visit.explore().at == "circus-after-sad"


@pytest.mark.parametrize(("gone", "left"), [(0, 3), (2, 1), (3, 1), (4, 1)])
def test_a_troupe_that_has_noticed_you_leaves_two_nights_early_but_plays_one_more(gone, left):
    visit = on_the_case()
    for _ in range(gone):
        visit.choose("Let the mayor")
    for _ in range(3):
        find_clue(visit)
    if visit.succeed("Lose them").at != "circus-day":
        visit.play("choice:0")
    nights = [visit.choose("Let the mayor").at for _ in range(left)]
    assert nights == ["circus-day"] * (left - 1) + ["circus-leaving"]


def test_encores_outlast_the_troupes_hour_as_men_and_alarm_it():
    visit = on_the_case().succeed("See the show", "Call for encores", "Count on", "Go to the troupe")
    assert (visit.at, visit.count("circus-nights")) == ("circus-wagon", 2)


def test_no_scene_lets_you_sneak_after_mr_night():
    assert "sneaking" not in {
        choice.test.ability for choice in STANDARD[Scene]["circus-vigil"].choices if choice.test
    }


@pytest.mark.parametrize("way", ["Look him over", "Keep him chatting"])
def test_a_short_man_who_is_found_out_is_met_on_even_terms(way):
    visit = Visit("circus").begin("short-man").choose(way, 4)
    assert "greet" in visit.moves
    assert visit.play("fight").game.stack[-1].acted is False


def test_a_short_man_who_is_not_found_out_takes_you_by_surprise():
    visit = Visit("circus").begin("short-man").choose("Look him over", 3).play("choice:0")
    assert (visit.scene, visit.foes, visit.game.stack[-1].acted) == ("fight", [5], True)


def test_the_hero_can_take_the_childrens_place_as_host():
    visit = on_the_case().succeed("Comb", "Go to the troupe", "Creep", "Go round", "Offer him")
    assert visit.at == "circus-homecoming"
    assert visit.hero.suffers("goblin-within")


def test_a_successor_takes_up_the_case_where_it_stood():
    visit = find_clue(on_the_case()).choose("Let the mayor").choose("Step away")
    visit.stand_at(visit.game.world.home).retire().play("successor:bard").explore()
    assert visit.turn.prompt.facts == (("Nights gone", "1 of 5"), ("Clues", "1 of 10"))


def test_henchfreaks_follow_the_generators_tables():
    rolled = list(roll_henchfreaks(Referee(Dice("circus")), STANDARD, 2400))
    freaks = [monster for monster in rolled if monster.id != "trained-baboon"]

    def sixths(trait):
        return {value: round(many / 400) for value, many in Counter(map(trait, freaks)).items()}

    assert len({freak.name for freak in freaks}) == 8
    # Armour class 12 on 1-4 and 14 on 5-6; 1, 2, 2, 2, 3 or 4 hit dice; a d8 weapon on a 6.
    assert sixths(lambda freak: freak.difficulty) == {4: 4, 5: 2}
    assert sixths(lambda freak: freak.vitality - (freak.name == "Sword Eater")) == {2: 1, 3: 3, 4: 1, 5: 1}
    heavy = Counter(freak.name for freak in freaks if freak.having(Heavy))
    assert heavy.pop("Strong Man") == sum(freak.name == "Strong Man" for freak in freaks)
    assert heavy.total() == pytest.approx(2400 * 7 / 8 / 6, rel=0.15)
    assert {freak.name for freak in freaks if freak.having(Watchful)} == {
        "Acrobat",
        "Juggler",
        "Beast Master",
    }
    assert {freak.name for freak in freaks if freak.counters} == {"Trickster"}
    assert {(f.name, f.morale) for f in freaks if f.morale != 7} == {("Clown", 9), ("Bearded Woman", 8)}
    # One in eight has a baboon, which obeys 3 times in 6.
    assert len(rolled) - len(freaks) == pytest.approx(150, rel=0.25)


@pytest.mark.parametrize(("morale_dice", "scene"), [((4, 5), "fight"), ((4, 6), "town")])
def test_morale_nine_holds_on_nine_and_breaks_on_ten(morale_dice, scene):
    visit = Visit("circus", "priest", "mace").fight("brain-lasher")
    battle = visit.game.stack[-1]
    battle.put(0, battle.foes[0]._replace(vitality=5))
    assert battle.monsters[0].morale == 9
    assert visit.play("attack", 6, *morale_dice).scene == scene


def escorting():
    return Visit("circus").begin("escort").choose("Take his arm")


def test_two_delays_still_get_osk_to_the_surgeon():
    visit = escorting().choose("Wait for it").choose("Pay the fee").choose("Take to the reeds")
    visit.choose("Wait outside", 4).choose("Deliver")
    assert (visit.hero.gold, visit.reported("quest.closed")) == (25 - 6 + 30, ["Osk's passenger"])
    assert fog.knows(visit.game, visit.site.hex)


def test_dying_on_the_way_to_the_surgeon_closes_the_thread():
    visit = escorting().succeed("Bring him", "Explain", "Move it").play("fight").reload()
    visit.hero.wounds = visit.hero.max_vitality - 1
    visit.play("escape")
    assert (visit.scene, visit.reported("quest.closed")) == ("dead", ["Osk's passenger"])


@pytest.mark.parametrize("won", [False, True])
def test_the_escort_goes_on_once_the_uncle_is_beaten_or_lets_you_by(won):
    visit = escorting().succeed("Bring him", "Explain", "Move it")
    assert (visit.play("fight").finish_fight() if won else visit.play("greet", 3, 3)).at == "escort-surgeon"


def test_a_finished_escort_leaves_no_thread_for_the_heros_end_to_close():
    visit = escorting().succeed("Bring him", "Explain", "Agree", "Wait outside", "Deliver")
    assert visit.retire().reported("quest.closed") == []


def test_failed_surgery_leaves_osk_alive_but_the_worse_for_it():
    visit = escorting().succeed("Bring him", "Explain", "Agree").choose("Wait outside", 3)
    assert visit.at in ("escort-thread", "escort-less", "escort-simple")


def test_three_delays_and_the_goblin_hatches():
    visit = escorting().choose("Wait for it").choose("Go round").choose("Take to the reeds")
    assert visit.at == "escort-hatching"
    assert visit.choose("Stamp", 1).foes == [5]


@pytest.mark.parametrize(
    "hook", ["escort", "short-man", "circus-notice", "fourth-wall-survivor", "valley-bottle"]
)
def test_hooks_in_town_respect_the_house_rule(hook):
    needs = STANDARD[Scene][hook].needs
    assert met(Visit("circus").game, needs)
    assert not met(Visit("circus", rules={"adventures": False}).game, needs)


def test_a_goblin_that_was_run_from_allows_no_opening_action_next_time():
    t = Visit("circus", "fighter", base_vitality=9).begin("circus-xanthous").choose("Fight")
    assert "ambush" in t.moves
    t.lucky("escape").reload().begin("circus-xanthous").choose("Fight")
    assert (t.foes, "ambush" in t.moves) == ([5], False)
