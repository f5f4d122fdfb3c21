import re
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest
from django.conf import settings

from game.drawing.emblems import choose, drawn, emblem
from game.drawing.portraits import likeness, parts, portrait
from rules import saves
from rules.authoring.samples import short_games
from rules.campaign.things import Person
from rules.combat.monsters import Monster
from rules.content.ruleset import STANDARD
from rules.engine.words import slug
from rules.hero.classes import CreatureType, HeroClass
from rules.hero.hero import Hero
from rules.rulesets import ruleset_with
from rules.story.tale.schema import Tale
from rules.town.square import _SERVICES
from rules.town.trades.lanes import Trade
from rules.world.map import Site, SiteKind, Theme

PICTURES = Path(settings.BASE_DIR, "static", "pictures")


def own_monster(**fields):
    stats = {"id": "grue", "name": "Grue", "difficulty": 4, "vitality": 2, "experience": 1}
    return Monster.model_validate({**stats, "types": ["undead"], **fields}, context=STANDARD)


def test_everything_in_the_ruleset_has_an_emblem_and_no_file_is_unused():
    monsters = ruleset_with(*(game.text for game in short_games().values()))[Monster]
    named = {
        "monster": [monster.emblem or monster.id for monster in monsters.values()],
        "type": get_args(CreatureType),
        "class": STANDARD[HeroClass],
        "site": [*get_args(SiteKind), "lair"],
        "theme": get_args(Theme),
        "service": _SERVICES,
        "trade": STANDARD[Trade],
        "token": [slug(token.name) for tale in STANDARD[Tale].values() for token in tale.tokens],
    }
    assert drawn() == {f"{kind}/{name}" for kind, names in named.items() for name in names}


def test_each_emblem_is_a_small_drawing_of_its_own_in_the_pages_ink():
    drawings = [file.read_text() for file in PICTURES.glob("*/*.svg")]
    assert len(set(drawings)) == len(drawn())
    for drawing in drawings:
        assert '<path id="ink" fill="currentColor"' in drawing
        assert len(drawing) < 5000


@pytest.mark.parametrize(
    ("subject", "expected"),
    [
        (STANDARD[Monster]["kobold"], "monster/kobold"),
        (STANDARD[Monster]["orc"].called("Old Grin"), "monster/orc"),
        (own_monster(), "type/undead"),
        (own_monster(emblem="wolf"), "monster/wolf"),
        (own_monster(emblem="never-drawn"), "type/undead"),
        (Site((1, 1), "town", "Umberby"), "site/town"),
        (Site((1, 1), "dungeon", "The Pit", "mine"), "theme/mine"),
        (Site((1, 1), "dungeon", "The Pit", "mine", lair=2), "site/lair"),
        ("token/the hour hand", "token/the-hour-hand"),
        ("class/beekeeper", "type/humanoid"),
        ('monster/"><b>', "type/monster"),
    ],
)
def test_the_closest_emblem_is_chosen(subject, expected):
    assert choose(subject) == expected


@pytest.mark.parametrize("picture", [lambda: emblem("class/bard"), lambda: portrait("Maud", "bard")])
def test_a_picture_is_one_file_that_is_cached_for_good(client, picture):
    (address,) = set(re.findall(r'href="([^#]+)#', picture()))
    response = client.get(address)
    assert response["Content-Type"].startswith("image/svg+xml")
    assert "immutable" in response["Cache-Control"]


def test_faces_use_every_part_that_is_drawn_and_no_other():
    classes = [None, *STANDARD[HeroClass]]
    used = {part for seed in range(300) for class_id in classes for part in parts(str(seed), class_id)}
    assert used == set(re.findall(r'<g id="([^"]+)"', (PICTURES / "portraits.svg").read_text()))


def test_no_two_of_a_cast_of_twelve_look_alike():
    cast = [set(parts(f"person/{number}")) for number in range(12)]
    assert min(len(one - other) for one, other in combinations(cast, 2)) >= 3


def test_a_class_changes_the_hat_and_keeps_the_face():
    dressed = [parts("Maud", class_id) for class_id in STANDARD[HeroClass]]
    features = {tuple(part for part in face if part.startswith(("head", "eyes", "nose"))) for face in dressed}
    assert len(features) == 1
    assert len({face[-1] for face in dressed}) == len(dressed)


def test_a_hero_saved_without_a_face_keeps_one_through_a_renaming():
    hero = saves.load(Hero, '{"name": "Maud", "class_": "bard"}')
    hero.name = "Osk"
    assert saves.load(Hero, saves.dump(hero)).face == "Maud"


def test_only_those_whom_the_story_calls_he_wear_beards():
    def bearded(pronouns):
        people = [Person(f"p{number}", "A name", pronouns=pronouns) for number in range(200)]
        return any("#beard-" in likeness(person) for person in people)

    assert [bearded(pronouns) for pronouns in ("she", "he", "they")] == [False, True, False]
