import pytest

from game.homebrew.models import Piece

WORKSHOP = "/homebrew/monster/"
OGRE = {"name": "Ogre", "armour_class": "14", "hit_dice": "4", "damage": "1d10", "morale": "10"}


def numbers(monster):
    return monster.difficulty, monster.vitality, monster.morale, monster.specials


def test_the_psychopus_is_the_example(signed_in):
    monster = signed_in.get(f"{WORKSHOP}?example").context["monster"]
    assert (monster.name, *numbers(monster)) == ("Psychopus", 3, 6, 9, ("heavy-blows", "ink"))


def test_typing_redraws_only_the_stat_block_and_keeps_nothing(signed_in):
    response = signed_in.post(WORKSHOP, OGRE, headers={"HX-Request": "true"})
    assert "<dd>5+</dd>" in response.text
    assert "<form" not in response.text
    assert not Piece.objects.exists()


def test_overruled_numbers_outlast_a_change_to_the_fields_and_the_rest_follow_it(signed_in):
    overrules = {"vitality": "12", "nerve": "0", "specials": ["drain"], "type": "undead", "experience": "7.5"}
    page = f"{signed_in.post(WORKSHOP, OGRE | overrules | {'keep': ''}).url}edit/"
    assert numbers(Piece.objects.get().definition.monster) == (5, 12, 0, ("heavy-blows", "drain"))
    shown = {field.name: field.value() for field in signed_in.get(page).context["form"]}
    changes = {"armour_class": "18", "hit_dice": "1", "only_picked": "on", "keep": ""}
    signed_in.post(page, {name: value for name, value in shown.items() if value is not None} | changes)
    monster = Piece.objects.get().definition.monster
    assert (*numbers(monster), monster.types, monster.experience) == (6, 12, 0, ("drain",), ("undead",), 7.5)


def test_a_pasted_stat_line_fills_the_fields_and_an_ambiguous_one_is_asked_about(signed_in):
    response = signed_in.post(WORKSHOP, {"line": "Hag: AC 5, HD 3, ML 8", "read": ""})
    assert 'name="hit_dice" value="3"' in response.text
    assert "Is AC 5 descending" in response.text
    hag = {"name": "Hag", "armour_class": "5", "hit_dice": "3", "keep": ""}
    assert "Say which way" in signed_in.post(WORKSHOP, hag).text
    signed_in.post(WORKSHOP, hag | {"armour": "descending"})
    assert Piece.objects.get().definition.monster.difficulty == 5


def untouched(client):
    fields = client.get(WORKSHOP).context["form"]
    return {field.name: field.value() for field in fields if field.value() not in (None, False, ())}


def test_keeping_reads_a_line_that_is_still_in_its_box(signed_in):
    sent = untouched(signed_in) | {"line": "Ghoul: AC 6 [13], HD 2, Att 2 × claw (1d3), Undead"}
    shown = signed_in.post(WORKSHOP, sent, headers={"HX-Request": "true"}).context["monster"]
    signed_in.post(WORKSHOP, sent | {"keep": ""})
    monster = Piece.objects.get().definition.monster
    assert (monster.name, monster.types, *numbers(monster)) == (
        "Ghoul",
        ("undead",),
        5,
        3,
        0,
        ("heavy-blows",),
    )
    assert shown == monster


def test_keeping_a_line_with_an_unclear_armour_class_waits_for_the_answer(signed_in):
    sent = {"line": "Hag: AC 5, HD 3", "keep": ""}
    assert "Say which way" in signed_in.post(WORKSHOP, sent).text
    signed_in.post(WORKSHOP, sent | {"armour": "descending"})
    assert numbers(Piece.objects.get().definition.monster) == (5, 4, 0, ())


def test_filling_in_the_fields_leaves_what_the_line_does_not_mention(signed_in):
    typed = OGRE | {"type": "demon", "specials": ["drain"], "special": "Smells of eggs."}
    page = signed_in.post(WORKSHOP, typed | {"line": "AC 12, HD 2, Att 1 nip (1d4)", "read": ""})
    monster = page.context["monster"]
    assert (monster.name, monster.types, *numbers(monster)) == ("Ogre", ("demon",), 4, 3, 10, ("drain",))
    assert page.context["form"]["special"].value() == "Smells of eggs."


# With the ogre's heavy blows, that is nine.
EIGHT = ["drain", "sting", "scales", "rock-skin", "acid-touch", "fire-touch", "large-jaws", "large-claws"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"hit_dice": "lots"}, "should be a number"),
        ({"morale": "21"}, "from 2 to 12"),
        ({"vitality": "31"}, "less than or equal to 30"),
        ({"specials": EIGHT}, "at most 8 specials"),
        ({"line": "A big lad", "read": ""}, "no monster here"),
        ({"line": "A big lad"}, "no monster here"),
        ({"line": '{"results": ["Up", "Down"]}', "read": ""}, "no monster here"),
    ],
)
def test_a_fault_is_explained_and_the_fields_are_kept(signed_in, fault, cause):
    response = signed_in.post(WORKSHOP, OGRE | fault | {"keep": ""})
    assert cause in response.text
    assert 'value="Ogre"' in response.text
    assert not Piece.objects.exists()


def test_each_class_has_its_odds_on_a_page_of_their_own(signed_in):
    rat = {"armour_class": "12", "hit_dice": "½"}
    odds = signed_in.get(signed_in.post(WORKSHOP, rat).context["odds_url"]).context["odds"]
    chances = {calling.name: each.chance for calling, each in odds}
    # One hit wins and three misses lose. A Bard misses a 4 one time in two, and a Fighter one in four.
    assert len(chances) == 6
    assert (chances["Bard"], chances["Fighter"]) == pytest.approx((1 - 1 / 2**3, 1 - 1 / 4**3))
    assert signed_in.get("/homebrew/odds/?vitality=900").status_code == 400
