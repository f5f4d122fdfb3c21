from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core import signing
from django.utils import timezone

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("minutes_left", "status"), [(1, 200), (-1, 302)])
def test_a_login_lasts_until_it_expires(signed_in, minutes_left, status):
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=minutes_left))
    assert signed_in.get("/accounts/").status_code == status


def test_a_deactivated_account_is_logged_out(signed_in, user):
    user.is_active = False
    user.save()
    assert signed_in.get("/accounts/").status_code == 302


def test_a_new_password_ends_a_login(signed_in, user):
    user.set_password("another-lantern-entirely")
    user.save()
    assert signed_in.get("/accounts/").status_code == 302


def test_a_session_stored_by_release_1_is_still_logged_in(client, user):
    login = {
        "_auth_user_id": str(user.pk),
        "_auth_user_backend": "game.accounts.sessions.Backend",
        "_auth_user_hash": user.get_session_auth_hash(),
    }
    stored = signing.dumps(login, salt="django.contrib.sessions.SessionStore", compress=True)
    Session.objects.create(
        session_key="k" * 32, session_data=stored, expire_date=timezone.now() + timedelta(1)
    )
    client.cookies["sessionid"] = "k" * 32
    assert client.get("/accounts/").context["user"] == user
