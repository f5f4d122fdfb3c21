"""The game's tales and adventures have no powers that a player's module lacks."""

import pytest

from rules.authoring.checking import accepted, check
from rules.authoring.copies import copy_of, originals
from rules.authoring.staging import set_down, throwaway
from rules.content.ruleset import STANDARD
from rules.play import play
from rules.prompts import legal_moves
from rules.story.cast import roster
from rules.story.scenes.henchfreaks import Troupes
from rules.story.scenes.schema import Scene
from rules.story.tale.schema import Fate
from tests.rules.authoring.texts import HEADING, scene

PART = (
    '[parts.miller]\ntrades = ["miller"]\nwants = ["rain"]\nfactions = ["us"]\nfond = "Hi."\ncold = "No."\n'
)
MILL = (
    scene("mill", "{}", where="story")
    + '[[overland.sites]]\nkind = "landmark"\naway = [1, 4]\nscene = "mill"\n'
)
MIME = '[[henchfreaks.acts]]\nname = "Mime"\nweapons = { light = "a", middling = "b", heavy = "c" }\n'
TALES = ("drowned-king", "long-winter", "stolen-hours", "unwritten")


@pytest.mark.parametrize("key", [*TALES, "circus", "fourth-wall", "stardust-valley"])
def test_every_copy_passes_the_checker_whole(key):
    report, original = check(copy_of(key)), originals()[key]
    assert (report.mistakes, report.doubts) == ([], [])
    assert {section: len(ids) for section, ids in report.contents.items()} == {
        section: len(original.keys(section)) for section in original.sections
    }


def test_copies_are_played_beside_their_originals():
    ruleset = accepted([copy_of(key) for key in originals()])
    game = throwaway(ruleset, "fighter", "a")
    assert game.campaign.plot.tale == "other-drowned-king"
    assert {"circus", "other-circus"} <= {site.scene for site in game.sites}
    people = {each.person.id for each in ruleset[Scene].values() if each.person}
    fates = [fate for fate in ruleset[Fate].values() if fate.module.startswith("other-")]
    assert fates
    assert all(fate.person.startswith("other-") and fate.person in people for fate in fates)


def test_a_module_has_its_own_part_place_name_and_henchfreaks():
    names = '[place-names]\nwords.grain = ["Rye"]\npatterns.mill = ["{grain} Mill"]\n'
    brawl = scene("brawl", "{ fight = { henchfreaks = 1 } }", more='who = "miller"')
    ruleset = accepted([HEADING + PART + MILL + names + MIME + brawl])
    game = set_down(throwaway(ruleset, "fighter", "a"), "brawl")
    assert [site.name for site in game.sites if site.scene == "mill"] == ["Rye Mill"]
    assert roster.find(game, game.stack[-1].who).trade == "miller"
    fought = play(game, legal_moves(game)[0].id).game
    assert [foe.name for foe in fought.stack[-1].monsters] == ["Mime"]
    assert len(ruleset.one(Troupes).of("circus").acts) == len(STANDARD.one(Troupes).of("circus").acts) == 8


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PART.replace("miller]", "same]"), "already taken"),
        (PART.replace("Hi.", "{whom}"), "no blank"),
        (PART + 'sort = "companion"\n', "exactly when"),
        (PART + 'sort = "companion"\nlends = "crawling"\n', "this module's conditions"),
        ("".join(PART.replace("miller]", f"m{at}]") for at in range(9)), "at most 8"),
        (MIME.replace(', heavy = "c"', ""), "a heavy one"),
        ("[henchfreaks]\nvitality = [0]\n", "vitality"),
        ("[henchfreaks]\nacts = []\n", "acts"),
        ('[place-names.words]\nhead = ["Rye"]\n', "already taken"),
        ("[place-names]\nwords = 3\n", "words"),
        ('[place-names.patterns]\ntown = ["Rye"]\n', "already taken"),
        ('[place-names.patterns]\nmill = ["Rye"]\n', "no site"),
        (MILL + "[place-names.patterns]\nmill = []\n", "needs some letters"),
        (MILL + '[place-names.patterns]\nmill = ["{rye}"]\n', "needs words.rye"),
        (MILL + '[place-names.patterns]\nmill = ["' + "{head}" * 12 + '"]\n', "at most 60"),
    ],
)
def test_what_would_change_the_games_own_or_fail_in_play_is_refused(text, said):
    assert said in check(HEADING + text).mistakes[0].message
