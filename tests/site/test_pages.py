import gzip
import re
from uuid import UUID

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver

PUBLIC = re.compile(r"/(health/|accounts/(signup|login|logout)/|reference/.*|shared/.*)?")


def every_address(patterns, prefix="/"):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from every_address(entry.url_patterns, route)
        else:
            yield re.sub(r"<[^>]+>", "1", re.sub(r"<uuid:\w+>", str(UUID(int=1)), route))


def test_a_stranger_is_sent_to_log_in_from_every_page_but_the_public_ones(client, db):
    private = [path for path in every_address(get_resolver().url_patterns) if not PUBLIC.fullmatch(path)]
    assert "/accounts/delete/" in private
    for path in private:
        for response in [client.get(path), client.post(path)]:
            assert response.get("Location", "").startswith("/accounts/login/?next="), path


def test_the_landing_page_is_for_strangers(client, signed_in):
    assert "/accounts/signup/" in client.get("/").text
    assert signed_in.get("/").url == "/characters/"


def test_pages_are_compressed_and_forbid_inline_code(client):
    response = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert b"SCRAWL" in gzip.decompress(response.content)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_styles_are_compressed_and_cached_for_good_only_under_their_hash(client, db):
    address = re.search(r"/static/css/base\.css\?v=\w+", client.get("/").text)[0]
    response = client.get(address, headers={"Accept-Encoding": "gzip"})
    assert b"--ink:" in gzip.decompress(response.getvalue())
    assert "immutable" in response["Cache-Control"]
    assert "immutable" not in client.head("/static/css/base.css")["Cache-Control"]


def test_a_crash_shows_a_friendly_page_and_is_logged(monkeypatch, caplog):
    monkeypatch.setattr("scrawl_site.views.render", lambda *args: 1 / 0)
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "The ceiling came down" in response.text
    assert "ZeroDivisionError" in caplog.text


def test_a_missing_page_a_stale_form_and_a_strange_host_are_explained(client):
    assert "edge of the map" in client.get("/nowhere/").text
    assert "form had expired" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
    assert "does not answer to" in client.get("/", headers={"Host": "other.example"}).text


@pytest.mark.parametrize(("size", "status"), [(500, 200), (2000, 413)])
def test_uploads_have_a_limit(client, db, settings, size, status):
    settings.MAX_UPLOAD_BYTES = 1000
    upload = SimpleUploadedFile("table.txt", b"x" * size)
    assert client.post("/accounts/login/", {"file": upload}).status_code == status


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
