from dataclasses import replace

from rules.campaign.atlas import Atlas
from rules.campaign.fog import map_view
from rules.engine.dice import Dice
from rules.engine.referee import Referee
from rules.story import clocks, people
from rules.story.cast import roster
from rules.story.cast.parts import dealt
from rules.story.quests import log
from rules.text.mentions import joined
from rules.text.spelling import NameFinder, spelt, with_links
from rules.world.hexes import place_ref, region_ref
from tests.rules.table import Table


def referee():
    return Referee(Dice("things"))


def test_two_quests_with_one_title_are_two():
    t, ref = Table(), referee()
    for id in ("first", "second", "second"):
        log.begin_thread(ref, t.game, id, "The bell")
    log.close(ref, t.game, "first")
    game = t.reload().game
    game.names = {"quest/second": "The gong"}
    assert [quest.id for quest in game.campaign.quests] == ["tale", "second"]
    found = [log.find(game, id) for id in ("first", "second")]
    assert [(game.named(quest.name), quest.closed) for quest in found] == [
        ("The bell", True),
        ("The gong", False),
    ]
    assert [event.code for event in ref.events] == ["quest.opened", "quest.opened", "quest.closed"]


def test_a_title_follows_the_renaming_of_whoever_is_in_it():
    t = Table()
    log.begin_thread(referee(), t.game, "osk", joined([people.person(t.game, "osk", "Osk"), "'s passenger"]))
    game = t.reload().game
    game.names = {"person/osk": "Bram"}
    assert game.named(log.find(game, "osk").name) == "Bram's passenger"


def test_only_a_personal_quest_ends_with_the_hero():
    t = Table()
    log.begin_thread(referee(), t.game, "mine", "A debt", personal=True)
    log.begin_thread(referee(), t.game, "ours", "A war")
    assert t.retire().event("quest.closed").about == ("quest/mine",)
    assert [quest.id for quest in t.game.campaign.quests] == ["tale", "ours"]


def test_a_clock_is_listed_only_while_it_ticks():
    t, ref = Table(), referee()
    clocks.tick(ref, t.game, "nights")
    assert clocks.read(t.game, "nights") is None
    clocks.start(ref, t.game, "nights", "Five nights", 5)
    clocks.tick(ref, t.game, "nights", 2)
    clocks.start(ref, t.game, "nights", "Five nights", 5)
    assert [clock.left for clock in t.reload().game.campaign.clocks] == [3]
    clocks.tick(ref, t.game, "nights", 9)
    assert (clocks.read(t.reload().game, "nights").filled, t.game.campaign.clocks) == (5, ())


def test_the_ankh_takes_back_what_the_fatal_encounter_did_to_the_story():
    t = Table("fighter", "ankh").meet("orc")
    t.game.ankh = replace(t.game.snapshot(), stack=(), things={"person/nan": None})
    people.meet(referee(), t.game, "nan", "Nan")
    log.close(referee(), t.game, "tale")
    t.reload().hero.wounds = t.hero.max_vitality - 1
    t.play("fight").play("attack", 1, 1)
    assert t.hero.alive and not t.game.stack
    assert (t.game.thing("person/nan"), log.find(t.game, "tale").closed) == (None, False)


def test_a_move_fetches_only_the_people_that_it_could_meet_and_all_at_once():
    t, fetched = Table(), []
    t.game.atlas = Atlas(fetch_things=lambda refs: fetched.append(refs) or dealt(t.game))
    t.play("board")
    job = t.game.stack[-1].pinned[0]
    townsfolk = [person.ref for person in roster.candidates(t.game, ("townsfolk",))]
    assert fetched == [townsfolk]
    t.play(f"accept:{job.id}")
    assert (fetched, t.game.atlas.earlier_things) == ([townsfolk], {})


def test_naming_a_hex_leaves_its_region_alone():
    game = Table().game
    wild = [spot for spot in game.campaign.seen if not game.site_at(spot)]
    regions = game.world.regions
    spot, other = next((a, b) for a in wild for b in wild if a != b and regions[a] == regions[b])
    region = game.world.region(spot)
    game.names = {place_ref(spot): "Mushroom Hollow"}
    assert (game.name_of(spot), game.name_of(other), game.region_of(spot)) == (
        "Mushroom Hollow",
        region,
        region,
    )
    assert map_view(game).labels[spot] == "Mushroom Hollow"
    game.names = {**game.names, region_ref(regions[spot]): "Mudlands"}
    assert (game.name_of(spot), game.name_of(other)) == ("Mushroom Hollow", "Mudlands")


def test_whole_names_are_found_longest_first():
    find = NameFinder(
        {name: [f"place/{n}", name] for n, name in enumerate(["Dray", "Dray Hill", "The Downs"])}
    )
    text = "Dray, Dray Hill, Draycross and the Downs saw The Thing."
    assert spelt(find(text), {}) == text
    names = {"place/0": "Dray Hill", "place/1": "Top", "place/2": "The Ups"}
    assert spelt(find(text), names) == "Dray Hill, Top, Draycross and the Ups saw The Thing."


def test_links_are_found_outside_code_alone():
    parts = with_links("Nan, [[nan]], `[[Nan]]`, [[Bo]]", {"nan": ["person/nan", "Nan"]})
    assert parts == ["Nan, [[", ["person/nan", "nan"], "]], `[[Nan]]`, [[Bo]]"]
