"""A renaming changes one thing, everywhere."""

import re
from html import unescape

from game.journal import writing
from game.journal.names import rename
from rules.text.mentions import hero_ref, joined
from rules.world.hexes import place_ref, region_ref
from tests.game.archive.files import bring_in, export, preview
from tests.game.archive.test_format_1 import PAGES
from tests.game.campaigns import reopen, whole_game
from tests.game.journal.stories import body, happen, somebody, url, wander
from tests.game.journal.test_notes import save, take_job
from tests.rules.play.test_renaming import any_of, old_names, sought

NAN = somebody("Old Nan")


def read(client, sitting, page="journal/"):
    return unescape(body(client.get(url(sitting, page))))


def reword(sitting, entry, text):
    return writing.revise(reopen(sitting).campaign, entry.pk, text, writing.fingerprint(entry.text))


def test_a_person_called_will_does_not_rename_the_score(sitting, signed_in):
    will = somebody("Will")
    happen(sitting, 1, will, joined(["Lost 1 Will arguing with ", will.name, "."]))
    scores = len(re.findall(r"\bWill\b", read(signed_in, sitting, "")))
    save(signed_in, sitting, "person", "Will", called="Bill")
    page = read(signed_in, sitting, "")
    assert "Lost 1 Will arguing with Bill." in page
    assert (page.count("Bill"), len(re.findall(r"\bWill\b", page))) == (1, scores - 1)


def test_two_people_with_one_name_are_renamed_apart(sitting, signed_in):
    first, second = somebody("Wat", "a"), somebody("Wat", "b")
    happen(sitting, 1, first, second, joined([first.name, " hit ", second.name, "."]))
    save(signed_in, sitting, "person", "Wat", ref=first.ref, called="Big Wat")
    assert "Big Wat hit Wat." in read(signed_in, sitting)


def test_links_follow_a_renaming_and_prose_does_not(sitting, signed_in):
    writing.write(sitting.campaign, "Who is [[Old Nan]]?")
    happen(sitting, 1, NAN)
    entry = writing.write(sitting.campaign, "Old Nan is [[old nan]], not `[[Old Nan]]`.")
    save(signed_in, sitting, "thread", "Goats", text="Ask [[Old Nan]].")
    save(signed_in, sitting, "person", "Old Nan", called="Granny [*x*]")
    link = f'<a href="{url(sitting, "notes/")}?ref=person%2Fold-nan">Granny (*x*)</a>'
    journal = read(signed_in, sitting)
    assert f"Who is {link}?" in journal and f"Old Nan is {link}, not <code>[[Old Nan]]</code>" in journal
    assert f"Ask {link}." in read(signed_in, sitting, "notes/")
    assert "Old Nan is [[Granny (*x*)]], not `[[Old Nan]]`." in read(signed_in, sitting, "journal.md")
    assert "Who is" in read(signed_in, sitting, f"notes/?ref={NAN.ref}")
    reword(sitting, entry, "Still [[Granny (*x*)]].")
    rename(sitting.campaign, NAN.ref, "")
    assert ">old nan</a>." in read(signed_in, sitting)


def test_a_reworded_line_follows_a_renaming_and_its_taking_back(sitting, signed_in):
    line = happen(sitting, 1, NAN, joined(["Met ", NAN.name, "."]))
    rename(sitting.campaign, NAN.ref, "Granny")
    assert reword(sitting, line, "Met Granny.").earlier is None
    reword(sitting, line, "Granny saw The Thing.")
    for new, shown in (("Gran", "Gran"), ("", "Old Nan")):
        rename(sitting.campaign, NAN.ref, new)
        assert f"{shown} saw The Thing." in read(signed_in, sitting)


def test_a_campaign_file_keeps_names_and_histories_and_its_preview_uses_them(sitting, signed_in):
    happen(sitting, 1, NAN, joined(["Met ", NAN.name, "."]))
    rename(sitting.campaign, NAN.ref, "Granny")
    save(signed_in, sitting, "hex", sitting.game.world.home, called="Goatham")
    file = export(signed_in, sitting)
    assert preview(signed_in, file).context["summary"].place == "Goatham"
    assert "Met Granny." in read(signed_in, bring_in(signed_in, file), f"notes/?ref={NAN.ref}")


def test_no_old_name_is_left_on_any_page(sitting, signed_in):
    take_job(sitting)
    wander(sitting, 120)
    game = whole_game(reopen(sitting))
    old = old_names(game) | {each.name for each in game.campaign.forebears}
    refs = [
        *(place_ref(site.hex) for site in game.sites),
        *map(region_ref, range(len(game.world.region_names))),
        *map(hero_ref, range(game.generation + 1)),
        *(thing.ref for thing in (*game.atlas.things.values(), *game.campaign.quests) if thing),
    ]
    for number, ref in enumerate(refs):
        rename(sitting.campaign, ref, f"New {number}")
    left = any_of(old - sought(game))
    for page in ["/characters/", *(url(sitting, rest) for rest in PAGES)]:
        text = unescape(body(signed_in.get(page)))
        assert [text[max(0, each.start() - 60) : each.end() + 20] for each in left.finditer(text)] == [], page
