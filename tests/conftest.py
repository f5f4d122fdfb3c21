import gc
import os
from random import Random

import pytest
from django.test import Client

from tests.factories import UserFactory
from tests.server import Server

# A ruleset is a hundred thousand objects. At Python's default rate, looking through them for cycles
# takes longer than the tests that build them.
gc.set_threshold(100_000)


def pytest_collection_finish():
    """The modules and the collected tests live for the whole run, so the collector can pass them over."""
    gc.collect()
    gc.freeze()


def pytest_xdist_auto_num_workers(config):
    """The whole suite is shared among the cores. Named files start sooner in one process."""
    return 0 if config.args_source is pytest.Config.ArgsSource.ARGS else min(os.cpu_count() or 1, 4)


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """Where bytecode may not be kept beside the source, each `scrawl` process would compile Django anew."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))


@pytest.fixture(autouse=True)
def repeatable_secrets(monkeypatch):
    """Campaigns still get different secrets, but the same ones on every run, and so the same dice."""
    chance = Random(0)
    monkeypatch.setattr("rules.play.token_hex", lambda size: chance.randbytes(size).hex())


@pytest.fixture
def user(db):
    return UserFactory(username="maud")


@pytest.fixture
def other_user(db):
    return UserFactory(username="osric")


@pytest.fixture
def signed_in(user):
    """A client logged in as `user`. The plain `client` stays a stranger."""
    return _client_for(user)


@pytest.fixture
def other_client(other_user):
    return _client_for(other_user)


@pytest.fixture
def server(tmp_path):
    """A real `scrawl serve`, running on an empty data folder."""
    with Server(tmp_path / "data") as running:
        yield running


def _client_for(user):
    client = Client()
    client.force_login(user)
    return client
