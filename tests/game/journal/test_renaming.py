"""A renaming changes one thing, everywhere."""

import re
from html import unescape

from game.journal import writing
from game.journal.names import rename
from rules.text.mentions import hero_ref, joined
from rules.world.hexes import place_ref, region_ref
from tests.factories import EntryFactory, PersonFactory
from tests.game.archive.files import bring_in, export, preview
from tests.game.archive.test_format_1 import PAGES
from tests.game.campaigns import reopen, whole_game
from tests.game.journal.stories import body, happen, url, wander
from tests.game.journal.test_notes import save, take_job
from tests.rules.play.test_renaming import any_of, old_names, sought

NAN = PersonFactory(called="Old Nan")


def read(client, loaded, page="journal/"):
    return unescape(body(client.get(url(loaded, page))))


def reword(loaded, entry, text):
    return writing.revise(reopen(loaded).campaign, entry.pk, text, writing.fingerprint(entry.text))


def test_a_person_called_will_does_not_rename_the_score(loaded, signed_in):
    will = PersonFactory(called="Will")
    happen(loaded, 1, will, joined(["Lost 1 Will arguing with ", will.name, "."]))
    scores = len(re.findall(r"\bWill\b", read(signed_in, loaded, "")))
    save(signed_in, loaded, "person", "Will", called="Bill")
    page = read(signed_in, loaded, "")
    assert "Lost 1 Will arguing with Bill." in page
    assert (page.count("Bill"), len(re.findall(r"\bWill\b", page))) == (1, scores - 1)


def test_two_people_with_one_name_are_renamed_apart(loaded, signed_in):
    first, second = PersonFactory(called="Wat", id="a"), PersonFactory(called="Wat", id="b")
    happen(loaded, 1, first, second, joined([first.name, " hit ", second.name, "."]))
    save(signed_in, loaded, "person", "Wat", ref=first.ref, called="Big Wat")
    assert "Big Wat hit Wat." in read(signed_in, loaded)


def test_links_follow_a_renaming_and_prose_does_not(loaded, signed_in):
    EntryFactory(campaign=loaded.campaign, text="Who is [[Old Nan]]?")
    happen(loaded, 1, NAN)
    entry = EntryFactory(campaign=loaded.campaign, text="Old Nan is [[old nan]], not `[[Old Nan]]`.")
    save(signed_in, loaded, "thread", "Goats", text="Ask [[Old Nan]].")
    save(signed_in, loaded, "person", "Old Nan", called="Granny [*x*]")
    link = f'<a href="{url(loaded, "notes/")}?ref=person%2Fold-nan">Granny (*x*)</a>'
    journal = read(signed_in, loaded)
    assert f"Who is {link}?" in journal and f"Old Nan is {link}, not <code>[[Old Nan]]</code>" in journal
    assert f"Ask {link}." in read(signed_in, loaded, "notes/")
    assert "Old Nan is [[Granny (*x*)]], not `[[Old Nan]]`." in read(signed_in, loaded, "journal.md")
    assert "Who is" in read(signed_in, loaded, f"notes/?ref={NAN.ref}")
    reword(loaded, entry, "Still [[Granny (*x*)]].")
    rename(loaded.campaign, NAN.ref, "")
    assert ">old nan</a>." in read(signed_in, loaded)


def test_a_reworded_line_follows_a_renaming_and_its_taking_back(loaded, signed_in):
    line = happen(loaded, 1, NAN, joined(["Met ", NAN.name, "."]))
    rename(loaded.campaign, NAN.ref, "Granny")
    assert reword(loaded, line, "Met Granny.").earlier is None
    reword(loaded, line, "Granny saw The Thing.")
    for new, shown in (("Gran", "Gran"), ("", "Old Nan")):
        rename(loaded.campaign, NAN.ref, new)
        assert f"{shown} saw The Thing." in read(signed_in, loaded)


def test_a_campaign_file_keeps_names_and_histories_and_its_preview_uses_them(loaded, signed_in):
    happen(loaded, 1, NAN, joined(["Met ", NAN.name, "."]))
    rename(loaded.campaign, NAN.ref, "Granny")
    save(signed_in, loaded, "hex", loaded.game.world.home, called="Goatham")
    file = export(signed_in, loaded)
    assert preview(signed_in, file).context["summary"].place == "Goatham"
    assert "Met Granny." in read(signed_in, bring_in(signed_in, file), f"notes/?ref={NAN.ref}")


def test_no_old_name_is_left_on_any_page(loaded, signed_in):
    take_job(loaded)
    wander(loaded, 120)
    game = whole_game(reopen(loaded))
    old = old_names(game) | {each.name for each in game.campaign.forebears}
    refs = [
        *(place_ref(site.hex) for site in game.sites),
        *map(region_ref, range(len(game.world.region_names))),
        *map(hero_ref, range(game.generation + 1)),
        *(thing.ref for thing in (*game.atlas.things.values(), *game.campaign.quests) if thing),
    ]
    for number, ref in enumerate(refs):
        rename(loaded.campaign, ref, f"New {number}")
    left = any_of(old - sought(game))
    for page in ["/characters/", *(url(loaded, rest) for rest in PAGES)]:
        text = unescape(body(signed_in.get(page)))
        assert [text[max(0, each.start() - 60) : each.end() + 20] for each in left.finditer(text)] == [], page
