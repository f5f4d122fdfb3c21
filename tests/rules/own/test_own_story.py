"""The player's own scenes, vows, people, places and clocks, and the gamebook's referee."""

from dataclasses import replace
from random import Random

import pytest

from rules.campaign import fog
from rules.campaign.house_rules import HouseRules
from rules.content.ruleset import STANDARD
from rules.engine.dice import Dice
from rules.engine.moves import IllegalMove
from rules.formats.archive.checks import playable
from rules.hero.creation import create_hero
from rules.play import new_game, play
from rules.prompts import legal_moves
from rules.rulings import form_moves
from rules.saves import load_game, save_game, save_of
from rules.story.own import events, people
from rules.story.own.moves import own_moves
from rules.story.own.opening import Opening
from rules.story.own.tables import Inventions, deal
from rules.world.hexes import distance
from tests.rules.table import Table, world


def own(mode="own", ironman=False, **opening):
    t = Table()
    hero, rules = create_hero("Ada", "fighter"), HouseRules(ironman=ironman)
    hero.fate = 0
    t.turn = new_game(hero, world("table"), rules, "table", opening=Opening(mode=mode, **opening))
    t.game = t.turn.game
    return t


def made(t, code):
    """The reference of what the last move made."""
    return t.event(code).about[0]


def test_a_want_is_the_vow_that_ends_a_tale_of_ones_own():
    t = own(past="a bell-founder", want="Find Maren")
    (vow,) = t.game.campaign.quests
    assert (t.game.campaign.plot, vow.title, vow.final) == (None, "Find Maren", True)
    assert [code for code in t.codes if code != "quest.opened"] == [
        "opening.came",
        "opening.past",
        "vow.sworn",
    ]
    t.play(f"mark:{vow.id}").play(f"mark:{vow.id}").play(f"unmark:{vow.id}").reload()
    assert t.game.campaign.quests[0].progress == 1
    t.play(f"fulfil:{vow.id}").reload()
    assert (t.scene, t.game.campaign.won) == ("victory", True)
    assert t.play("play-on").scene == "town"


def test_in_scrawls_tale_a_want_is_one_more_quest_and_the_tale_can_be_invited_later():
    assert [q.final for q in own("tale", want="Find Maren").game.pursuits] == [False]
    t = own(want="Find Maren").play("invite-tale")
    assert {(q.kind, q.final) for q in t.game.campaign.quests} == {("vow", False), ("tale", False)}


@pytest.mark.parametrize(
    ("faces", "outcome"), [((3,), "expected"), ((2, 3), "altered"), ((1, 2), "interrupted")]
)
def test_a_scene_is_a_surprise_on_a_die_no_higher_than_the_tension(faces, outcome):
    t = own().play("frame", *faces, title="The gate").reload()
    assert (t.scene, t.game.stack[-1].outcome) == ("own", outcome)


@pytest.mark.parametrize(("face", "tension"), [(6, 1), (1, 3)])
def test_tension_follows_how_a_scene_went(face, tension):
    t = own().play("frame", 6).play("free-test", face, ability="lore", purpose="Read the seal")
    assert t.turn.events[-1].values["purpose"] == "Read the seal"
    assert t.play("end-scene").game.campaign.own.tension == tension


def test_scenes_and_inventions_do_not_change_the_dice_to_come():
    t = own()
    dealt = t.game.campaign.dealt
    t.play("frame", 1, 1).play("person", invent=True).play("place", invent=True).play("end-scene")
    assert t.game.campaign.dealt == dealt


def test_a_table_repeats_nothing_until_it_has_run_out():
    game, entries = own().game, STANDARD.one(Inventions).alterations
    assert len(set(entries)) >= 60
    assert sorted(deal(game, "alterations") for _ in entries) == sorted(entries)


def test_random_events_draw_on_this_campaigns_people_quests_and_places():
    t = own(want="Find Maren").play("person", name="Tib").play("faction", name="The Order")
    said = {str(t.game.say(events.random_event(t.game, Dice(str(n)).choice))) for n in range(80)}
    assert {each.split(" + ")[0] for each in said} == {"Tib", "The Order"}
    assert {"Find Maren", t.game.place_name} <= {each.split(" + ")[2] for each in said}


def test_an_event_can_stop_a_journey_but_only_for_a_player_who_tells_a_story():
    def interruptions(mode):
        game, found = own(mode).play("tension:6").game, 0
        step = next(
            move for move in own(mode).moves.values() if move.role == "step" and not game.site_at(move.target)
        )
        for dealt in range(40):
            game.campaign.dealt = dealt
            found += any(each.kind == "framed" for each in play(game, step.id).game.stack)
        return found

    assert interruptions("own") > interruptions("tale") == 0


@pytest.mark.parametrize(
    ("kind", "scene"), [("landmark", "wilds"), ("village", "town"), ("dungeon", "wilds")]
)
def test_a_rumoured_place_is_on_the_map_and_can_be_sworn_to_lived_in_and_reached(kind, scene):
    t = own().play("place", name="Saint Orrin's", kind=kind)
    (site,) = t.game.campaign.annexes
    assert 3 <= distance(site.hex, t.game.campaign.hex) <= 6
    t.play("swear", title="Find Maren", goal=site.hex).play("person", name="Anselm", home=site.hex).reload()
    assert site.hex in fog.map_view(t.game).goals
    assert site.hex in [move.target for move in t.moves.values() if move.role == "journey"]
    t.stand_at(site.hex)
    assert (t.scene, t.game.place_name, "enter" in t.moves) == (scene, "Saint Orrin's", kind == "dungeon")
    assert [person.called for person in people.residents(t.game, site.hex)] == ["Anselm"]
    for key in t.moves:
        playable(save_of(play(t.game, key).game))


def test_a_vow_pays_when_fulfilled_and_lapses_after_its_last_day():
    t = own().play("swear", title="Twice", gold=7, xp=2).play("swear", title="Twice", days=3)
    paid, timed = t.game.pursuits
    gold, xp = t.hero.gold, t.hero.xp
    t.play(f"fulfil:{paid.id}").play("gain-or-lose", what="days", amount=3)
    assert (t.hero.gold, t.hero.xp, t.game.pursuits) == (gold + 7, xp + 2, (timed,))
    assert "vow.lapsed" in t.play("gain-or-lose", what="days").codes


def test_a_factions_clock_ticks_with_the_days_and_it_keeps_its_members():
    t = own().play("faction", name="The Order", want="to hide Maren", segments=4, every=7)
    order = made(t, "own-faction.wants")
    anselm = made(t.play("person", name="Anselm", faction=order), "own-person.made")
    assert t.game.thing(order).members == (anselm,)
    t.play("gain-or-lose", what="days", amount=15).reload()
    assert t.game.campaign.clocks[0].filled == 2
    assert t.play("gain-or-lose", what="days", amount=6).game.campaign.clocks[0].filled == 3
    assert "own-clock.struck" in t.play(f"tick:{t.game.campaign.clocks[0].id}").codes


@pytest.mark.parametrize(
    ("name", "number", "met"),
    [("Prior Anselm", 1, "Prior Anselm"), ("a cellar rat", 1, "a cellar rat"), ("Monk", 2, "two monks")],
)
def test_a_quick_foe_is_called_what_the_player_called_it(name, number, met):
    t = own().play("quick-fight", name=name, difficulty=5, vitality=2, number=number)
    assert t.event("own-foe.met").text == f"Faced {met}."
    assert t.reload().play("fight").foes == [2] * number


def test_a_person_keeps_the_numbers_that_they_fought_with():
    t = own().play("person", name="Anselm")
    who = made(t, "own-person.made")
    t.play("quick-fight", who=who, difficulty=5, vitality=7).game.pop()
    (foe,) = t.play("quick-fight", who=who).reload().game.stack[-1].monsters
    assert (foe.name, foe.difficulty, foe.vitality) == ("Anselm", 5, 7)


def test_an_item_is_the_books_if_it_has_that_name_and_otherwise_any_words():
    t = own().play("gain-or-lose", words="a rope").play("gain-or-lose", words="Maren's {fork}").reload()
    assert t.kit[-2:] == ["rope", "keepsake"]
    t.play("gain-or-lose", words="maren's {fork}", lose=True)
    assert (t.event("own-change.lost").text, "keepsake" in t.kit) == ("Lost Maren's {fork}.", False)


def test_a_wound_from_the_story_can_kill():
    t = own().play("frame", 6)
    assert t.play("gain-or-lose", what="vitality", amount=99, lose=True, words="a long drop").scene == "dead"


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        *(
            ("gain-or-lose", {"what": what, "words": "x"})
            for what in ("item", "gold", "xp", "fate", "codeword")
        ),
        ("gain-or-lose", {"what": "days"}),
        ("swear", {"title": "Get rich", "gold": 1}),
        ("swear", {"title": "Get wise", "xp": 1}),
        ("place", {"name": "A farm", "kind": "dungeon"}),
    ],
)
def test_ironman_refuses_the_storys_gifts(move, fields):
    with pytest.raises(IllegalMove, match="ironman"):
        own(ironman=True).play(move, **fields)


def test_in_ironman_neither_a_quick_foe_nor_an_earlier_vow_pays():
    t = own().play("swear", title="Get rich", gold=50, xp=5).play("house-rules", ironman=True)
    before = t.hero.gold, t.hero.xp, t.kit
    t.play(f"fulfil:{t.game.pursuits[0].id}").play("frame", 6)
    t.play("quick-fight", name="Anselm", difficulty=6, vitality=5).lucky("fight").finish_fight()
    assert (t.scene, (t.hero.gold, t.hero.xp, t.kit)) == ("own", before)


@pytest.mark.parametrize(
    ("move", "fields", "says"),
    [
        ("person", {}, "name"),
        ("person", {"name": "Tib", "faction": "faction/none"}, "no such faction"),
        ("place", {"name": "Twice", "where": "hex"}, "already"),
        ("place", {"name": "Far", "where": "hex", "hex": 9999}, "no hex"),
        ("swear", {"title": "Go", "goal": 9999}, "no hex"),
        ("gain-or-lose", {"what": "gold", "amount": 999, "lose": True}, "You need 999"),
        ("gain-or-lose", {"words": "a yacht", "lose": True}, "nothing called"),
        ("turn-to", {"section": "4"}, "not something"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(move, fields, says):
    t = own()
    before = save_game(t.game)
    with pytest.raises(IllegalMove, match=says):
        t.play(move, **fields)
    assert save_game(t.game) == before


def test_the_referee_keeps_sections_and_codewords_and_offers_no_way_onto_the_map():
    t = own("referee").play("turn-to", section="1").play("turn-to", section="47")
    assert "gamebook.turned-back" in t.play("turn-to", section="1").codes
    t.play("gain-or-lose", what="codeword", words="Heron").reload()
    assert (t.game.campaign.own.sections, t.hero.codewords) == (("1", "47", "1"), {"Heron"})
    assert not {move.role for move in t.moves.values()} & {"step", "journey"}
    assert (t.scene, t.play("market").play("back").scene) == ("own", "own")
    assert t.play("the-end").scene == "victory"


def test_the_games_own_quests_can_be_marked_but_not_fulfilled_by_hand():
    t = own("tale").play("mark:tale")
    (tale,) = t.game.campaign.quests
    assert replace(tale, boxes=0, progress=0) == own("tale").game.campaign.quests[0] != tale
    with pytest.raises(IllegalMove):
        t.play("fulfil:tale")


@pytest.mark.parametrize("mode", ["tale", "own", "referee"])
def test_a_story_told_at_random_always_has_a_move_and_a_sound_save(mode):
    chance, game = Random(mode), own(mode, want="Find Maren").game
    fields = {
        **{key: {"invent": True} for key in ("person", "place", "faction")},
        "swear": {"title": "Go on", "days": 3},
        "clock": {"title": "Soon", "every": 1},
        "quick-fight": {"name": "a rat", "difficulty": 2},
        "gain-or-lose": {"words": "a pebble"},
        "turn-to": {"section": "7"},
    }
    for step in range(250):
        own_keys = [key for key in own_moves(game) if form_moves(game) and not key.startswith("tension:")]
        keys = own_keys if own_keys and chance.random() < 0.4 else [move.id for move in legal_moves(game)]
        sworn = [quest.ref for quest in game.campaign.quests if quest.kind == "vow"]
        fields["amend"] = {"quest": sworn and sworn[0], "days": 5}
        key = chance.choice([key for key in keys if sworn or key != "amend"])
        game = play(game, key, fields.get(key)).game
        assert not game.mapless or game.campaign.hex == game.world.home
        if step % 25 == 0:
            playable(save_of(load_game(save_game(game))))


def test_a_scene_underground_leaves_the_hero_in_the_same_room():
    t = Table("fighter", "torch").delve({})
    before = t.moves.keys()
    t.play("frame", 6).play("quick-fight", name="Grin", vitality=1).lucky("fight").finish_fight()
    assert (t.play("end-scene").scene, t.game.campaign.room) == ("dungeon", 0)
    assert t.moves.keys() >= before
