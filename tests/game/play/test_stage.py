import pytest

from game.drawing.emblems import emblem
from game.drawing.portraits import face_in, likeness
from game.play.beats import beats
from game.play.rows import grouped
from game.play.stage import stage
from rules.bots.advice import advise
from rules.campaign import fog
from rules.campaign.things import Person
from rules.combat.monsters import Monster
from rules.engine.events import Event, Roll
from rules.prompts import prompt
from rules.text.mentions import flowing
from rules.travel.journey import STOPS
from rules.treasure.finds import Find
from rules.treasure.loot import Loot
from rules.world.hexes import code
from tests.rules.table import Table, item


def staged(t):
    now = prompt(t.game)
    return stage(t.game, now, grouped(now), 0)


def first_button(t):
    return staged(t)["main"][0].move.id


def test_a_wounded_hero_in_town_is_pointed_at_a_bed():
    assert first_button(Table("fighter", "torch", wounds=1)) == "rest"


def test_a_rested_and_equipped_hero_gets_no_advice():
    assert not advise(Table("fighter", "torch", "light-armour").game).text


def test_the_way_out_comes_first_once_the_hero_is_badly_hurt():
    t = Table("fighter", "torch").at_dungeon().play("enter")
    assert first_button(t) != "leave"
    t.game.hero.wounds = 2
    assert first_button(t) == "leave"


def test_a_beginner_is_warned_at_the_last_lair_and_a_champion_is_not():
    beginner = Table("fighter", "sword", "torch")
    champion = Table("fighter", "sword", "heavy-armour", "torch", base_vitality=40)
    for t in (beginner, champion):
        fog.step_to(t.game, t.game.world.lairs[-1].hex)
    assert "too much for you" in advise(beginner.game).text
    assert not advise(champion.game).text


def test_making_room_has_a_key_and_dropping_one_thing_has_none():
    shown = staged(Table("fighter", "sword", "torch", *["potion-of-healing"] * 8, gold=53))
    keys = {move.id: key for move, key in shown["main"] + shown["quick"] if move.role == "drop"}
    assert keys.pop("make-room").isdigit()
    assert set(keys.values()) == {""}


def test_a_full_pack_is_mentioned_once_and_what_can_go_comes_first():
    shown = staged(Table("fighter", *["food"] * 13, gold=0))
    assert "13 of 12" in shown["advice"].text
    assert not shown["journeys"] + shown["exits"]
    assert shown["quick"][0].move.role == "drop"


def test_at_deaths_door_the_first_button_is_not_to_die():
    t = Table("fighter", "sword", wounds=2, xp=1).fight("orc").play("attack", 1, 1)
    assert staged(t)["dire"]
    assert list(t.moves) == ["answer:xp", "answer:accept"]
    assert keyed(t) == [("answer:xp", "1")]


def test_a_run_of_table_rolls_folds_into_one_line_above_the_treasure():
    step = [Event("roll", "Coins", roll=Roll((3,), 3)), Event("note", "Coins.")]
    trail, haul = beats(
        [*step * 3, Event("find", "5 gold"), Event("find", "Acid", values={"effect": "It burns"})], []
    )
    assert len(trail.trail) == 3
    assert [(find.name, find.effect) for find in haul.finds] == [("5 gold", ""), ("Acid", "It burns")]
    assert not any(beat.trail for beat in beats(step * 2, []))


def test_a_wound_is_not_set_beside_the_die_that_softened_it():
    missed = Event("roll", "Attack the troll", roll=Roll((2,), 2, 4))
    softened = Event("roll", "Roll with the blow", roll=Roll((5,), 5, 4))
    assert [beat.headline for beat in beats([missed, softened, Event("note", "It hits you.")], [])] == [
        "Attack the troll: failure.",
        "Roll with the blow: success.",
        "It hits you.",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Camped in The Crow Downs.", "Camped in the Crow Downs."),
        ("It is late. The Crow Downs are dark.", "It is late. The Crow Downs are dark."),
    ],
)
def test_a_name_loses_its_capital_only_inside_a_sentence(text, written):
    assert flowing(text) == written


def keyed(t, row="main"):
    return [(move.id, key) for move, key in staged(t)[row] if key]


def test_run_keeps_its_key_from_the_opening_to_the_brink():
    fresh, dying = (Table("fighter", "sword", wounds=wounds).fight("orc") for wounds in (0, 2))
    assert keyed(fresh)[1:4] == [("defensive", "2"), ("fight-on", "3"), ("escape", "4")]
    assert keyed(dying)[1:3] == [("defensive", "2"), ("escape", "4")]
    assert [move.id for move, _ in staged(dying)["main"] if move.refusal] == ["fight-on"]


def test_small_buttons_carry_on_the_numbers_but_no_key_drops_anything():
    t = Table("fighter", "torch")
    assert keyed(t, "quick")[0][1] == str(len(keyed(t)) + 1)
    assert not [move for move, _ in keyed(Table("fighter", *["food"] * 13), "quick") if "drop" in move]


def test_a_hero_with_gems_is_offered_their_sale_before_the_way_out():
    assert first_button(Table("fighter", gems=5).play("market")) == "sell:valuables"


def test_roads_that_are_all_barred_do_not_take_the_large_buttons():
    t = Table("fighter", wounds=2, strain=3)
    fog.step_to(t.game, t.game.world.lairs[0].hex + 1)
    shown = staged(t)
    assert not any(move.refusal for move, _ in shown["main"])
    assert [bool(move.refusal) for move, _ in shown["quick"] + shown["more"] if move.role == "journey"] == [
        True
    ]


def test_what_is_bought_twice_is_said_once_with_its_count():
    roll = Event("roll", "Luck", roll=Roll((1, 2, 5), 5, 4, ("Bless", "Bless")))
    (beat,) = beats([roll, *[Event("note", "You cast Bless.")] * 2], [])
    assert beat.headline == "You cast Bless. (×2)"
    assert beat.working == "Luck: needed 4. Extra dice: Bless (×2)."


@pytest.mark.parametrize("calling", ["fighter", "wizard"])
def test_no_place_or_fight_shows_more_than_six_buttons_and_none_is_lost(calling):
    def hero():
        return Table(calling, "torch", "sword", "alchemists-fire", "oil", wounds=1, xp=12, gold=120)

    for t in (hero(), hero().at_dungeon(), hero().at_dungeon().play("enter"), hero().fight("orc", "wolf")):
        shown = staged(t)
        assert 0 < len(shown["main"] + shown["quick"]) <= 6
        rows = [
            *shown["places"],
            *(b for row in ("main", "quick", "journeys", "exits", "more") for b in shown[row]),
        ]
        wanted = {m.id for m in prompt(t.game).moves if m.group in ("main", "quick", "more", "far", "exit")}
        assert wanted <= {each.move.id for each in rows}


def test_one_place_in_town_leads_straight_to_another_and_to_the_road():
    t = Table("fighter", gold=50).play("market").play("buy:light-armour")
    assert [place.move.id for place in staged(t)["places"] if place.close] == ["market"]
    assert "back" not in [move.id for move, _ in staged(t)["main"]]
    t.play("board")
    assert [each.kind for each in t.game.stack] == ["board"]
    t.play("inn")
    assert (list(t.game.stack), t.game.hero.day, t.game.hero.gold) == ([], 1, 34)


def test_run_keeps_its_key_when_an_action_bars_the_defensive_stance():
    t = Table("fighter", "sword", "alchemists-fire").fight("knight").play("attack", 6, 6)
    t.play("flask:alchemists-fire")
    assert [move.id for move, _ in staged(t)["main"] if move.refusal] == ["defensive"]
    assert ("escape", "4") in keyed(t)


def foremost(t):
    return staged(t)["foremost"].id


def test_fight_is_the_main_button_only_when_it_might_be_won():
    assert foremost(Table("fighter", "sword").meet("giant-rat")) == "fight"
    assert foremost(Table("fighter", "sword").meet("melancholic-goblin")) == "fight"
    t = Table("fighter", "sword").meet("troll", "troll", guarding=True)
    assert foremost(t) == first_button(t) == "withdraw"


def test_spells_do_not_excuse_a_main_button_that_shows_hopeless_odds():
    assert foremost(Table("wizard", "dagger").meet("stone-golem")) != "fight"


def test_in_a_hopeless_fight_running_is_marked_and_nothing_moves():
    t = Table("fighter", "sword").fight("ogre", "ogre", "ogre")
    assert (first_button(t), foremost(t)) == ("ambush", "escape")
    # The parting blow would now be fatal, so a slim chance is the better one.
    t.hero.wounds = t.hero.max_vitality - 1
    assert foremost(t) == "ambush"


def cards(t):
    return {find.name: find for beat in staged(t)["beats"] for find in beat.finds}


def test_a_find_can_be_put_on_from_its_card_and_the_cards_stay():
    t = Table("fighter", "dagger", "light-armour")
    haul = (item("sword"), item("heavy-armour"), item("rope"))
    t.game.push(Loot(title="A chest", find=Find(), haul=Find(None, items=haul)))
    t.hero.items += haul
    t.lucky("roll-rest")
    while t.scene == "treasure":
        t.lucky(next(iter(t.moves)))
    assert cards(t)["Rope"].wear is None
    assert cards(t)["Heavy armour"].instead_of == "light armour"
    for name in ("Sword", "Heavy armour"):
        t.play(cards(t)[name].wear.id)
        assert cards(t)[name].worn
    assert {"sword", "heavy-armour"} <= {held.kind for held in t.hero.items if held.place == "worn"}


def test_a_haul_shows_each_piece_once_and_leaves_an_earlier_haul_alone():
    rope, torch = Event("find", "Rope"), Event("find", "Torch")
    whole = Event("tale", "You come away with:", code="treasure.laid-out")
    told = beats([rope, whole, rope, torch, Event("note", "More."), torch, whole, torch], [])
    assert [[find.name for find in beat.finds] for beat in told if beat.finds] == [
        ["Rope", "Torch"],
        ["Torch"],
    ]


def test_a_person_of_the_players_own_keeps_their_face_in_a_fight():
    t, prior = Table("fighter"), Person("own-prior", "Prior Anselm")
    t.game.put(prior)
    t.play("quick-fight", who=prior.ref, number=2)
    assert [face for _, face, _ in staged(t)["foes"]] == [likeness(prior), emblem("type/humanoid")]


def test_a_meetings_buttons_do_not_name_the_foes_again():
    hint = Table("fighter", "sword").meet("orc").moves["run"].hint
    assert "Risks a fight" in hint
    assert "orc" not in hint


def test_a_lairs_master_has_one_picture_in_a_fight_and_out_of_it():
    game = Table("fighter", tale="long-winter").game
    assert face_in(game, Person("old-grum", "Old Grum")) == emblem(game.ruleset[Monster]["sleepless-bear"])


def test_extra_dice_are_explained_again_only_when_they_change():
    sources = [("Traveller", "Old Bear"), ("Traveller", "Old Bear"), ("Traveller",)]
    told = beats([Event("roll", "Hold off", roll=Roll((1, 5), 5, 4, each)) for each in sources], [])
    assert ["Traveller" in beat.working for beat in told] == [True, False, True]


def test_a_dungeons_master_is_pictured_as_the_monster_that_it_is():
    game = Table("fighter", "torch").delve({"foes": ("kobold",), "master": True}).game
    master = Person(f"master-{code(game.campaign.hex)}", "Skelp", hex=game.campaign.hex)
    assert face_in(game, master) == emblem("monster/kobold")


def test_what_stops_a_journey_is_said_once():
    t = Table("fighter", "torch")
    fog.look_around(t.game, 8)
    shown = staged(t)
    assert sum(STOPS in button.move.hint for button in shown["main"] + shown["journeys"]) == 1
    assert sum(STOPS in move.hint for move in t.moves.values()) > 1


def test_a_wizards_spells_are_not_folded_behind_a_paid_ambush():
    t = Table("wizard", spells=("speed", "bolt", "shield"), xp=3).fight("orc")
    assert [button.move.role for button in staged(t)["quick"]] == ["cast", "cast"]


def test_the_road_on_show_at_a_counter_is_the_journey_that_was_broken_off():
    t = Table("fighter")
    goal = t.game.campaign.heading = t.game.world.lairs[0].hex
    assert f"journey:{goal}" in [button.move.id for button in staged(t.play("market"))["main"]]
