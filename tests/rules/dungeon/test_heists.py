"""Signs, the alarm, the themes' mechanisms and a lair's edges."""

from dataclasses import replace

import pytest

from rules.campaign.activity import Verdict
from rules.dungeon import alarm
from rules.dungeon.court import foes_in
from rules.dungeon.dials import dials
from rules.dungeon.garrison import Threshold
from rules.dungeon.signs import sign_of
from rules.engine.stakes import Worst
from rules.engine.unattended import Unattended
from rules.odds import outlook
from rules.prompts import prompt
from rules.story.quests import edges
from rules.story.scenes.outcome import Outcome
from rules.world.dungeons import build_plan
from tests.rules.table import Table, plan

HALL = {"foes": ("knight", "orc", "goblin"), "master": True}
ORC = {"foes": ("orc",)}
# A room that the hero stops in, since the way on may be trapped.
PAUSE = ({}, {"treasure": 1})


def heist(*rooms, theme="temple", doors=(), lair=0, class_="bard", items=(), **sheet):
    """The temple's mechanism does nothing until the hero prays."""
    layout = replace(plan(*rooms, doors=doors), theme=theme)
    return Table(class_, "torch", *items, **sheet).at_dungeon(layout, lair).play("enter")


def hall(t):
    return [(foe.id, foe.vitality) for foe in foes_in(t.game, t.game.plan.rooms[-1])]


def chance(t):
    return outlook(t.game).moves["fight"].chance


@pytest.mark.parametrize(
    ("room", "plain", "read"),
    [
        ({}, "bare", "bare"),
        ({"feature": True}, "feature", "feature"),
        ({"treasure": 1}, "tampered", "treasure"),
        ({"trap": "pit"}, "tampered", "trap"),
        (ORC, "foes", "foes"),
        (HALL, "master", "master"),
    ],
)
def test_a_sign_says_what_is_there_and_perception_reads_more(room, plain, read):
    doors = [heist(room, class_=class_).moves["door:0"] for class_ in ("fighter", "trickster")]
    assert [door.sign.meaning for door in doors] == [plain, read]
    assert [tuple(foe.id for foe in door.sign.foes) for door in doors] == [(), room.get("foes", ())]
    assert [door.worst != Worst() for door in doors] == [plain == "tampered", False]


def test_a_trap_that_the_sign_named_is_not_rolled_for_and_can_still_be_disarmed():
    t = heist({"trap": "pit"}, class_="trickster").play("door:0")
    assert (t.game.delve.marked, t.hero.wounds, "disarm" in t.moves) == ({1}, 0, True)
    assert len(heist({"trap": "pit"}, class_="fighter").play("door:0", 6).rolls) == 1


def test_no_sign_in_a_whole_world_hides_a_trap_or_a_foe():
    t = Table("fighter")
    for site in (site for site in t.game.world.sites if site.theme):
        t.game.atlas.draw(site.hex, layout := build_plan(t.game.world, site))
        for room in layout.rooms[1:]:
            sign = sign_of(t.stand_at(site.hex).game, room)
            assert sign.meaning in ("tampered", "trap") or not room.trap
            assert (sign.meaning in ("foes", "master")) == bool(room.foes)


def test_empty_rooms_are_walked_through_as_far_as_a_door_that_could_hurt():
    assert heist({}, {}, ORC).play("door:0").game.campaign.room == 2
    assert heist({}, {}, {"trap": "pit"}, class_="fighter").play("door:0").game.campaign.room == 2


@pytest.mark.parametrize("face", [1, 6])
def test_forcing_a_door_is_heard_whether_or_not_it_gives(face):
    assert heist({}, doors=("stuck",)).play("force:0", face).game.delve.alarm == 1


def test_a_failed_sneak_and_an_escape_are_heard_only_once_the_fight_is_over():
    t = heist(ORC, base_vitality=4).play("door:0").play("sneak", 1)
    assert t.game.delve.alarm == 0
    assert t.lucky("escape").game.delve.alarm == 2


def test_a_long_fight_is_heard():
    t = heist(ORC)
    t.game.stack[-1].hear(Unattended(), t.game, Verdict("won", rounds=10))
    assert t.game.delve.alarm == 2


def test_a_patrol_comes_once_at_three_and_never_to_the_entrance():
    t = heist({}, doors=("stuck",), base_will=9, base_vitality=2)
    for _ in range(3):
        assert t.play("force:0", 1).scene == "dungeon"
    assert t.play("force:0", 6).reload().foes
    assert t.lucky("fight").finish_fight().pocket().scene == "dungeon"


def test_the_alarm_readies_the_master_and_its_next_step_is_shown():
    t = heist(HALL)
    for filled, foes, coming in ((0, 3, 3), (3, 3, 4), (4, 4, 6)):
        t.game.change_delve(alarm=filled)
        assert (len(hall(t)), alarm.next_step(t.game).at) == (foes, coming)
        assert f"{filled} of 6. At {coming}," in dict(prompt(t.game).facts)["Alarm"]
    t.game.change_delve(alarm=6)
    assert "sneak" not in t.play("door:0").moves


@pytest.mark.parametrize(("days", "after"), [(0, 3), (4, 2), (40, 1)])
def test_coming_back_raises_the_alarm_and_days_away_settle_it(days, after):
    t = heist({}).play("door:0")
    t.game.change_delve(alarm=2)
    t.play("leave").hero.day += days
    assert t.play("enter").game.delve.alarm == after


def test_foes_slipped_past_bar_the_way_out_and_pay_only_once():
    t = heist(ORC, {}).play("door:0").play("sneak", 6).play("door:1")
    assert (t.hero.xp, t.play("leave").reload().foes) == (1, [3])
    assert (t.play("sneak", 6).hero.xp, t.play("leave").scene) == (1, "wilds")


def test_killing_foes_who_were_slipped_past_does_not_pay_again():
    t = heist(ORC, {}).play("door:0").play("sneak", 6).play("door:1").play("leave")
    assert t.lucky("fight").finish_fight().hero.xp == 1


def test_running_from_foes_who_bar_the_way_out_gets_the_hero_out():
    t = heist(ORC, {}).play("door:0").play("sneak", 6).play("door:1").play("leave").play("fight")
    assert (t.lucky("escape").hero.underground, t.game.stack) == (False, [])


def test_backing_into_the_room_just_slipped_through_starts_no_meeting():
    t = heist(ORC, ORC).play("door:0").play("sneak", 6).play("door:1").play("withdraw")
    assert (t.scene, t.game.campaign.room) == ("dungeon", 1)


@pytest.mark.parametrize(("pumped", "gems"), [(False, 2), (True, 5)])
def test_the_mine_drowns_half_the_hoard_unless_it_is_pumped(pumped, gems):
    t = heist({}, {}, {}, {**ORC, "master": True}, theme="mine").play("door:0").play("door:2")
    if pumped:
        assert t.play("mechanism").game.delve.alarm == 1
    assert t.play("door:3").lucky("fight").finish_fight().hero.gems == gems


def test_the_barrow_pays_for_a_robbery_once_a_room_and_sends_the_owner_to_the_master():
    t = heist(*PAUSE, HALL, theme="barrow", class_="fighter").play("door:0")
    assert t.play("mechanism", *[5, 1, 1, 3] * 3).kit.count("acid") == 3
    assert (hall(t.pocket())[3:], "mechanism" in t.moves) == ([("skeleton", 3)], False)


def test_the_fortress_keeps_its_spare_men_either_with_the_master_or_at_their_posts():
    t = heist({}, ORC, HALL, theme="fortress").play("door:0")
    for guards in ((1, 4), (2, 3), (1, 4)):
        assert (len(foes_in(t.game, t.game.plan.rooms[2])), len(hall(t))) == guards
        t.play("mechanism")


def test_the_caves_echo_and_bait_quiets_them():
    t = heist({}, theme="caves", doors=("stuck",), items=("food",)).play("force:0", 6)
    assert t.game.delve.alarm == 2
    assert (t.play("mechanism").game.delve.alarm, "food" in t.kit) == (0, False)


def test_the_temple_heals_the_hero_and_strengthens_the_master():
    t = heist(*PAUSE, HALL, class_="fighter", wounds=2).play("door:0").play("mechanism")
    assert (t.hero.wounds, hall(t)[0]) == (0, ("knight", 8))


def test_the_towers_wards_feed_the_master_until_they_are_broken():
    t = heist(*PAUSE, HALL, theme="tower", class_="fighter").play("door:0")
    assert hall(t)[0] == ("knight", 9)
    assert (hall(t.play("mechanism"))[0], t.hero.strain, t.game.delve.alarm) == (("knight", 8), 1, 1)


def test_the_alarm_and_the_mechanism_stop_with_the_master():
    t = heist({**ORC, "master": True}, theme="fortress", base_vitality=4)
    assert len(dials(t.game)) == 2
    t.play("door:0").lucky("fight").finish_fight().pocket()
    assert (dials(t.game), "mechanism" in t.moves) == ((), False)


def test_the_last_door_shows_every_foe_and_every_edge_and_escape_stays_open():
    t = heist(HALL, lair=1).play("door:0").reload()
    assert t.foes == [7, 3, 2]
    assert {"The lure", "The bane", "The back way"} <= dict(prompt(t.game).facts).keys()
    assert "withdraw" in t.moves and "escape" in t.play("fight").moves


def test_attendants_who_fall_stay_fallen_when_the_hero_runs():
    t = heist(HALL, lair=1, class_="fighter", base_vitality=9).play("door:0").play("fight").play("target:2")
    while t.foes[2]:
        t.lucky("attack")
    assert hall(t.lucky("escape").reload()) == [("knight", 7), ("orc", 3)]


@pytest.mark.parametrize(
    ("edge", "foes"), [("lure", [7, 2]), ("back-way", [5, 3, 2]), ("bane", [7, 3, 2])], ids=str
)
def test_an_edge_won_in_the_world_counts_in_the_odds_at_the_last_door(edge, foes):
    def at_the_door(*won):
        t = Table("fighter", "torch", base_vitality=6)
        for each in won:
            edges.win(Unattended(), t.game, edges.next_lair(t.game), each)
        return t.at_dungeon(replace(plan(HALL), theme="temple"), 1).play("enter").play("door:0").reload()

    assert at_the_door(edge).foes == foes
    assert chance(at_the_door(edge)) > chance(at_the_door()) + 0.01


def test_an_edge_is_tried_for_inside_a_lair_and_failure_is_louder():
    assert not heist({}, HALL).moves["door:0"].sign.edge
    t = heist({}, HALL, lair=1)
    assert t.moves["door:0"].sign.edge
    assert t.play("door:0").play("edge:bane", 1, 1).game.delve.alarm == 2
    assert edges.won(t.lucky("edge:bane").game, t.game.campaign.hex) == ("bane",)
    assert (t.game.delve.alarm, "edge:bane" in t.moves) == (3, False)


def test_a_scene_wins_an_edge_for_the_next_unbroken_lair():
    game = Table().game
    game.campaign.seals = frozenset({1})
    (effect,) = Outcome.model_validate({"edge": "lure"}).effects
    effect.apply(Unattended(), game, None)
    assert [edges.won(game, lair.hex) for lair in game.world.lairs] == [(), ("lure",), (), ()]


def test_a_campaign_that_release_1_left_at_a_last_door_can_look_through_it_and_back_away():
    t = heist(HALL, lair=1).play("door:0")
    t.game.stack[1:], t.game.rewind = [Threshold()], None
    assert t.reload().play("step-in").foes == [7, 3, 2]
    assert t.play("withdraw").game.campaign.room == 0


@pytest.mark.parametrize("used", [True, False])
def test_a_prop_that_was_used_is_gone_when_the_hero_runs_and_comes_back(used):
    for secret in map(str, range(30)):
        t = heist({"foes": ("knight",)}, *PAUSE, HALL, base_vitality=12)
        t.game.campaign.secret = secret
        if "prop" in t.play("door:0").play("fight").moves:
            break
    if used:
        t.lucky("prop")
    t.play("escape").reload()
    t.play(next(key for key in t.moves if key.startswith(("return:", "door:"))))
    assert (t.game.stack[-1].terms.prop is None) == used


def test_a_towers_two_wards_are_in_two_rooms_whose_signs_say_so():
    t = heist(*[{}] * 6, HALL, theme="tower")
    assert [room.id for room in t.game.plan.rooms[1:] if "a ward" in sign_of(t.game, room).text] == [3, 6]
    assert ("mechanism" in t.moves, t.play("door:0").game.campaign.room) == (False, 3)
    assert "mechanism" not in t.play("mechanism").moves
    assert (t.play("door:3").game.campaign.room, "mechanism" in t.moves) == (6, True)


def test_the_way_back_to_known_foes_is_offered_once():
    t = heist(ORC).play("door:0").play("withdraw")
    assert [move.id for move in t.moves.values() if move.stakes.troubles and move.group != "far"] == [
        "return:1"
    ]


def test_a_hero_is_told_that_a_torch_rules_out_a_bow():
    t = Table("traveller", "bow", "torch").at_dungeon(plan(ORC))
    assert "no hand for your bow, so you will fight with your fists" in t.moves["enter"].hint
    hint = t.play("enter").play("door:0").moves["fight"].hint
    assert ("shoot" in hint, "no hand for the bow" in hint) == (False, True)


@pytest.mark.parametrize(("days", "told"), [(0, ["alarm.rose"]), (99, ["alarm.fell"])])
def test_coming_back_tells_only_the_net_change_in_the_alarm(days, told):
    t = heist(ORC, HALL).play("door:0").play("withdraw")
    t.game.change_delve(alarm=2)
    t.play("leave").hero.items += (t.hero.item("torch"),)
    t.hero.day += days
    assert [code for code in t.play("enter").codes if code in ("alarm.rose", "alarm.fell")] == told
    assert t.game.delve.alarm == (1 if days else 3)


def test_a_hoard_is_rolled_at_once_and_laid_out_once_with_its_strongbox():
    t = heist({**ORC, "master": True}).play("door:0").lucky("fight").finish_fight()
    laid_out = [event.text for event in t.game.recent if event.kind == "find"]
    assert (t.scene, laid_out.count(f"{t.hero.gems} gold in gems"), t.hero.gems) == ("dungeon", 1, 5)
