import io

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client

from game.accounts.forms import SignUpForm
from game.accounts.models import SharedKey
from scrawl_site.cli import main
from tests.server import PASSWORD

pytestmark = pytest.mark.django_db
NEW = "ten-foot-pole-and-chalk"


def sign_up(client, username, password=PASSWORD):
    return client.post(
        "/accounts/signup/", {"username": username, "password1": password, "password2": password}
    )


def is_logged_in(client):
    return client.get("/accounts/").status_code == 200


def test_signing_up_logs_in_and_leads_to_the_roster(client):
    assert sign_up(client, "Ælfwyn").url == "/characters/"
    assert get_user(client).username == "Ælfwyn"


@pytest.mark.parametrize(("name", "password"), [("MAUD", PASSWORD), ("bo", "password"), ("<b>\0", PASSWORD)])
def test_a_bad_sign_up_is_explained_and_makes_no_account(client, user, name, password):
    page = sign_up(client, name, password).text
    assert "errorlist" in page
    assert "<b>" not in page
    assert User.objects.count() == 1


def test_losing_a_race_for_a_name_is_explained(client, monkeypatch):
    save = SignUpForm.save

    def save_second(form, commit):
        User.objects.create_user("maud")
        return save(form, commit)

    monkeypatch.setattr(SignUpForm, "save", save_second)
    assert "just been taken" in sign_up(client, "maud").text


def test_sign_up_can_be_closed(client, settings):
    settings.SIGNUP_OPEN = False
    assert sign_up(client, "maud").status_code == 403
    assert not User.objects.exists()
    assert "/accounts/signup/" not in client.get("/").text + client.get("/accounts/login/").text


@pytest.mark.parametrize(("wanted", "reached"), [("/accounts/",) * 2, ("//other.example/", "/characters/")])
def test_logging_in_ignores_the_names_case_and_stays_on_this_site(client, user, wanted, reached):
    response = client.post("/accounts/login/", {"username": "Maud ", "password": PASSWORD, "next": wanted})
    assert response.url == reached


@pytest.mark.parametrize(("wanted", "reached"), [("/accounts/",) * 2, ("//other.example/", "/characters/")])
def test_signing_up_goes_on_to_the_page_that_was_wanted_if_it_is_ours(client, wanted, reached):
    fields = {"username": "maud", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/signup/", fields, query_params={"next": wanted}).url == reached


def test_logging_out_ends_the_session_even_for_a_copied_cookie(signed_in, client):
    client.cookies["sessionid"] = signed_in.cookies["sessionid"].value
    assert is_logged_in(client)
    signed_in.post("/accounts/logout/")
    assert not is_logged_in(client)


def test_changing_the_password_needs_the_old_one_and_logs_out_other_devices(signed_in, user):
    phone = Client()
    phone.force_login(user)
    change = {"new_password1": NEW, "new_password2": NEW}
    assert "not your password" in signed_in.post("/accounts/password/", change | {"old_password": "x"}).text
    assert is_logged_in(phone)
    signed_in.post("/accounts/password/", change | {"old_password": PASSWORD})
    assert is_logged_in(signed_in)
    assert not is_logged_in(phone)
    assert phone.login(username="maud", password=NEW)


def test_deleting_an_account_needs_its_password_and_spares_the_others(signed_in, other_user):
    signed_in.post("/accounts/delete/", {"password": "wrong"})
    assert User.objects.count() == 2
    assert (
        "Your account is gone"
        in signed_in.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    )
    assert list(User.objects.all()) == [other_user]


def test_htmx_gets_a_401_rather_than_the_login_page(client):
    assert client.post("/accounts/password/", headers={"HX-Request": "true"}).status_code == 401


def test_the_first_servers_key_is_the_one_shared():
    assert [SharedKey.agree_on("first"), SharedKey.agree_on("second")] == ["first", "first"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("name", "typed", "changed"), [("MAUD", NEW, True), ("maud", "1", False), ("bo", NEW, False)]
)
def test_the_command_line_resets_a_known_account_to_a_sound_password(
    signed_in, monkeypatch, name, typed, changed
):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\r\n"))
    assert main(["reset-password", name]) == (0 if changed else 1)
    assert User.objects.get().check_password(typed) == changed
    assert is_logged_in(signed_in) != changed


def log_in(username, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"username": username, "password": password})
    return get_user(client).get_username()


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Zoë", "zoë"), ("Zoë", "ZOË"), ("Zoë", "zoe\u0308"), ("Ольга", "оЛЬГА"), ("Strauß", "STRAUSS")],
)
def test_a_name_in_any_case_logs_in_and_cannot_be_taken_again(client, name, typed):
    User.objects.create_user(name, password=PASSWORD)
    assert (log_in(typed), log_in(typed, NEW)) == (name, "")
    assert sign_up(client, typed).context["form"].has_error("username", "unique")


def test_older_accounts_that_differ_only_by_case_each_keep_their_login():
    User.objects.create_user("Émile", password=PASSWORD)
    User.objects.create_user("émile", password=NEW)
    assert (log_in("Émile"), log_in("émile", NEW), log_in("émile")) == ("Émile", "émile", "")


def test_opening_the_logout_address_gives_a_page_and_logs_nobody_out(client, signed_in):
    assert [each.get("/accounts/logout/").status_code for each in (client, signed_in)] == [200, 200]
    assert is_logged_in(signed_in)
    signed_in.post("/accounts/logout/")
    assert not is_logged_in(signed_in)
