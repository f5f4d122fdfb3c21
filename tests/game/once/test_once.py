"""Every form applies once, and a repeat gets the first outcome."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import DatabaseError, connection
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from game.campaigns.models import Campaign
from game.homebrew import shelf
from game.homebrew.models import Piece
from game.once import receipts
from game.once.models import Receipt
from rules.formats.homebrew.reading import read
from tests.factories import CampaignFactory
from tests.game.campaigns import move, reopen
from tests.game.forms import Form, form_on, forms_in
from tests.rules.authoring.texts import GOOSE, HEADING, scene
from tests.server import PASSWORD

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}
NEW = "a quite different phrase"
MAP = "\n".join(
    f"{x:02}{y:02} grass" + (" village" if x == y == 3 else "") for x in range(1, 9) for y in range(1, 9)
)

# The page, something in the form, and what the player types or presses.
FORMS = {
    "roster": ("/characters/", "roll", {"roll": ""}),
    "new_hero": ("/characters/new/", "name", {"name": "Osric"}),
    "begin-on-map": ("{map}", "roll", {"roll": ""}),
    "play": ("{play}", "move", {"move": "inn"}),
    "undo": ("{play}", "undo", {"undo": ""}),
    "sheet": ("{play}edit/", "item", {"item": "torch"}),
    "house rules": ("{play}house-rules/", "travel", {"travel": "points"}),
    "ruling": ("{play}rulings/", "ruling", {"ruling": "free-test"}),
    "write": ("{play}", "text", {"text": "Knock."}),
    "ask": ("{play}", "text", {"text": "Is anybody in?"}),
    "note": ("{play}notes/?about=person&name=Osk", "called", {"text": "Owes me.", "called": "Oskar"}),
    "edit a table": ("{table}edit/", "rows", {"name": "Skies"}),
    "delete a table": ("{table}delete/", "ticket", {}),
    "new-module": ("/homebrew/module/", "keep", {"keep": "", "text": HEADING + scene("well", "{}")}),
    "edit-module": ("/homebrew/module/{module_id}/", "keep", {"keep": "", "text": GOOSE + "\n# Honk.\n"}),
    "add-module": ("/homebrew/{module_id}/", "campaign", {}),
    "delete_campaign": ("{play}delete/", "ticket", {}),
    "password_change": (
        "/accounts/password/",
        "old_password",
        {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW},
    ),
    "delete_account": ("/accounts/delete/", "password", {"password": PASSWORD}),
}
# Those with a test of their own.
APART = {"signup", "login", "import-campaign", "homebrew-import", "restore-data"}


@pytest.fixture
def places(user, signed_in):
    loaded = CampaignFactory(owner=user)
    move(loaded, "inn")
    table = read(b"Weather\n1 Rain\n2 Sun", "Weather", kind="tables").tables[0]
    pieces = shelf.keep(user, [table, read(MAP.encode(), "Flats")])
    urls = [each.get_absolute_url() for each in (loaded.campaign, *pieces)]
    signed_in.post("/homebrew/module/", {"text": GOOSE, "keep": ""})
    module = Piece.objects.get(kind="module")
    return dict(zip(("play", "table", "map"), urls, strict=True), module_id=module.pk)


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def twin_of(form):
    """The same form in a browser that will never see the first reply, or its cookies."""
    twin = Form(Client(), form.action)
    twin.fields, twin.client.cookies = form.fields, deepcopy(form.client.cookies)
    return twin


def sent_together(form, typed):
    together = Barrier(4)

    def send(twin):
        together.wait()
        try:
            return twin.send(**typed)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(send, [twin_of(form) for _ in range(4)]))


def outcome(response):
    page = response.client.get(response["Location"])
    return (
        response.status_code,
        response["Location"],
        page.status_code,
        re.findall(r'"notice \w+">(.*?)<', page.text),
    )


def test_every_post_form_in_the_templates_has_a_ticket():
    """The held form alone brings its own."""
    found = {
        (
            path.name,
            "{% csrf_token %}" in form or bool(re.search(r'include "\w+/_(revision|fields)\.html"', form)),
        )
        for path in (settings.BASE_DIR / "templates").rglob("*.html")
        for form in re.findall(
            r'<form[^>]*(?:method="post"|hx-post).*?</form>', path.read_text("utf-8"), re.S
        )
    }
    assert {name for name, ticketed in found if not ticketed} == {"_held.html"}


def test_every_view_is_guarded_and_those_that_record_for_themselves_are_tested_here():
    def views(patterns):
        for each in patterns:
            yield from views(each.url_patterns) if isinstance(each, URLResolver) else [each]

    found = list(views(get_resolver().url_patterns))
    assert {each.callback.__code__.co_name for each in found} == {"once"}
    recording = [each for each in found if hasattr(each.callback, "records_itself")]
    assert {each.name for each in recording if each.name} <= FORMS.keys() | APART
    # A route with no name is another button of a view that has one.
    assert {each.lookup_str for each in recording} == {each.lookup_str for each in recording if each.name}


@pytest.mark.parametrize("which", FORMS)
def test_a_repeat_changes_nothing_and_gets_the_first_outcome(signed_in, places, which):
    url, having, typed = FORMS[which]
    form = form_on(signed_in, url.format(**places), having)
    twin, before = twin_of(form), everything()
    first = form.send(**typed)
    after = everything()
    second = twin.send(**typed)
    assert before | {Receipt: after[Receipt]} != after
    assert {model.__name__ for model, rows in everything().items() if rows != after[model]} <= {"Session"}
    assert outcome(second) == outcome(first)
    assert first.status_code == 302


@pytest.mark.parametrize("which", ["new_hero", "play", "sheet", "write", "delete_campaign"])
def test_nothing_is_applied_without_its_receipt(signed_in, places, monkeypatch, which):
    def fail(request):
        raise DatabaseError

    url, having, typed = FORMS[which]
    form = form_on(signed_in, url.format(**places), having)
    before = everything()
    monkeypatch.setattr(receipts, "_new_session", fail)
    signed_in.raise_request_exception = False
    assert form.send(**typed).status_code >= 500
    assert everything() == before
    assert "is gone" not in signed_in.get("/characters/").text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("which", ["roster", "play", "sheet", "ask", "delete a table", "delete_campaign"])
def test_twins_that_arrive_together_apply_once(signed_in, places, which):
    url, having, typed = FORMS[which]
    replies = sent_together(form_on(signed_in, url.format(**places), having), typed)
    assert {(reply.status_code, reply.get("Location")) for reply in replies} == {
        (302, Receipt.objects.get().address)
    }
    assert Campaign.objects.count() == {"roster": 2, "delete_campaign": 0}.get(which, 1)
    assert not Campaign.objects.filter(revision__gt=2).exists()


@pytest.mark.parametrize(
    ("url", "typed"),
    [
        ("/accounts/signup/", {"username": "osric", "password1": PASSWORD, "password2": PASSWORD}),
        ("/accounts/login/", {"username": "maud", "password": PASSWORD}),
    ],
)
def test_a_repeat_gets_the_login_whose_cookie_was_lost(client, user, url, typed):
    form = form_on(client, url)
    twin = twin_of(form)
    assert form.send(**typed).url == twin.send(**typed).url == "/characters/"
    assert twin.client.session.session_key == client.session.session_key
    assert twin.client.get("/characters/").status_code == 200


def test_a_repeat_does_not_bring_back_a_login_that_has_since_ended(client, user):
    form = form_on(client, "/accounts/login/")
    twin = twin_of(form)
    form.send(username="maud", password=PASSWORD)
    client.post("/accounts/logout/")
    twin.send(username="maud", password=PASSWORD)
    assert twin.client.get("/characters/").status_code == 302


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("download", ["{play}export.json", "/accounts/data/"])
def test_an_import_confirmed_twice_at_once_tells_both_that_it_worked(
    signed_in, other_client, places, download
):
    file = SimpleUploadedFile("mine", b"".join(signed_in.get(download.format(**places)).streaming_content))
    preview = other_client.post("/campaigns/import/", {"file": file}, follow=True)
    form = forms_in(preview)[0]
    first, *others = sent_together(form, {})
    assert [outcome(reply) for reply in others] == [outcome(first)] * len(others)
    assert Campaign.objects.count() == 2


def test_pasted_homebrew_is_kept_once(signed_in, user):
    preview = form_on(signed_in, "/homebrew/import/").send(text="Weather\n1 Rain\n2 Sun")
    form, keep = forms_in(preview)[0], re.search(r'name="keep" value="(\w+)"', preview.text)[1]
    first = form.send(keep=keep)
    shelf.pieces_of(user).delete()
    assert form.send(keep=keep).url == first.url
    assert not shelf.pieces_of(user).exists()


def test_the_same_words_twice_on_purpose_are_two_entries_and_a_retry_after_a_move_is_not(signed_in, user):
    loaded = CampaignFactory(owner=user)
    url = loaded.campaign.get_absolute_url()
    form_on(signed_in, url, "text").send(text="Knock.")
    form = form_on(signed_in, url, "text")
    form.send(HTMX, text="Knock.")
    move(loaded, "inn")
    retry = signed_in.get(form.send(HTMX, text="Knock.").url, headers=HTMX)
    assert loaded.campaign.entries.filter(text="Knock.").count() == 2
    assert (retry.text.count("Knock."), "<html" in retry.text) == (2, False)


def test_a_repeated_move_is_drawn_in_place_and_is_no_error(signed_in, user):
    loaded = CampaignFactory(owner=user)
    form = form_on(signed_in, loaded.campaign.get_absolute_url(), "move")
    assert form.send(HTMX, move="inn").status_code == 200
    again = signed_in.get(form.send(HTMX, move="inn").url, headers=HTMX)
    assert (again.status_code, "<html" in again.text, "notice error" in again.text) == (200, False, False)
    assert reopen(loaded).game.hero.day == 1


def test_a_refused_form_can_be_mended_and_a_changed_one_is_new(signed_in):
    form = form_on(signed_in, "/characters/new/")
    assert [form.send(name=name).status_code for name in ("", "Maud", "Osric")] == [200, 302, 302]
    assert Campaign.objects.count() == 2


def test_a_script_that_sends_no_ticket_is_obeyed_every_time(signed_in):
    for _ in range(2):
        signed_in.post("/characters/new/", {"roll": ""})
    assert (Campaign.objects.count(), Receipt.objects.count()) == (2, 0)


def test_old_receipts_are_cleared_away(signed_in, places, monkeypatch):
    for key, days in (("old", 8), ("recent", 6)):
        Receipt.objects.create(
            key=key, made_at=timezone.now() - timedelta(days), leaves_page=False, messages=[]
        )
    monkeypatch.setattr(receipts, "_key", lambda request: "00")
    form_on(signed_in, places["play"], "move").send(move="inn")
    assert set(Receipt.objects.values_list("key", flat=True)) == {"recent", "00"}
