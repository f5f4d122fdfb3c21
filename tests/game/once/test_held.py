"""A form that cannot be applied yet loses nothing."""

import pytest
from django.test import Client

from game.homebrew import shelf
from rules.formats.homebrew.reading import read
from tests.game.forms import form_on, forms_in
from tests.server import PASSWORD

pytestmark = pytest.mark.django_db
ROWS = '1: Rain <b>and</b> "hail"\r\n2: Sun'


@pytest.fixture
def form(user):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(user)
    (piece,) = shelf.keep(user, read(b"Weather\n1 Fog\n2 Sun", "Weather", kind="tables").tables)
    return form_on(browser, f"{piece.get_absolute_url()}edit/")


@pytest.mark.parametrize("lost", [["sessionid"], ["sessionid", "csrftoken"]])
def test_an_edit_outlasts_its_login(form, user, lost):
    for name in lost:
        del form.client.cookies[name]
    held = form.send(rows=ROWS)
    assert "1: Rain &lt;b&gt;" in held.text.partition("<textarea")[2]
    form_on(form.client, "/accounts/login/").send(username="maud", password=PASSWORD)
    # Logging in has changed the CSRF token, which only JavaScript could have told the page.
    renewed = forms_in(held)[0].send()
    assert shelf.pieces_of(user).get().definition.rows[0].text == "Fog"
    assert forms_in(renewed)[0].send().status_code == 302
    assert "hail" in shelf.pieces_of(user).get().definition.rows[0].text


def test_an_edit_to_something_since_deleted_is_handed_back(form, user):
    shelf.pieces_of(user).delete()
    missing = form.send(rows=ROWS)
    assert (missing.status_code, "1: Rain" in missing.text) == (404, True)


def test_an_edit_that_meets_a_crash_is_handed_back(form, monkeypatch):
    monkeypatch.setattr(shelf, "change", None)
    form.client.raise_request_exception = False
    crashed = form.send(rows=ROWS)
    assert (crashed.status_code, "1: Rain" in crashed.text) == (500, True)


def test_another_sites_form_is_not_offered_with_a_good_token(form):
    refused = form.send({"Origin": "https://elsewhere.example"}, rows=ROWS)
    assert (refused.status_code, forms_in(refused), "hail" in refused.text) == (403, [], False)


def test_a_password_is_never_held(form):
    change = form_on(form.client, "/accounts/password/")
    refused = change.send(csrfmiddlewaretoken="", old_password="two words")
    assert (refused.status_code, "two words" in refused.text) == (403, False)
