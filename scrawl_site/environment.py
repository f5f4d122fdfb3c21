"""Environment variables, checked. A blank variable counts as unset; docs/hosting.md lists them all."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from scrawl_site.errors import Problem

SWITCHES = dict.fromkeys(["1", "true", "yes", "on"], True) | dict.fromkeys(["0", "false", "no", "off"], False)


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def words(name: str, default: str = "") -> list[str]:
    return text(name, default).replace(",", " ").split()


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default))
    if value.lower() not in SWITCHES:
        raise Problem(f"{name} must be true or false, not {value!r}.")
    return SWITCHES[value.lower()]


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise Problem(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def networks(name: str, default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(word, strict=False) for word in words(name, default)]
    except ValueError as error:
        raise Problem(f"{name} must list addresses or networks: {error}.") from error


def public_url() -> SplitResult | None:
    if not (value := text("SCRAWL_URL")):
        return None
    url = urlsplit(value.lower())
    if url.scheme != "https" or not url.hostname or url.path.strip("/"):
        raise Problem(f"SCRAWL_URL must look like https://scrawl.example.org, with no path, not {value!r}.")
    return url


def database(data_folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    return {"CONN_MAX_AGE": None} | (_postgresql(url) if url else _sqlite(data_folder))


def _sqlite(data_folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder / "scrawl.sqlite3",
        "OPTIONS": {
            # Writers queue at BEGIN rather than failing half way, and a commit survives a power cut.
            # On macOS that takes fullfsync.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "timeout": 30,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # Imported here so that a laptop's server never loads it.
    from environ import Env

    if not url.startswith(("postgres://", "postgresql://")):
        raise Problem("DATABASE_URL must start with postgres://. Leave it unset to use SQLite.")
    try:
        config: dict[str, Any] = Env.db_url_config(url)
    except ValueError as error:
        raise Problem("DATABASE_URL must look like postgres://user:password@host:5432/name.") from error
    config["OPTIONS"] = {"connect_timeout": 10} | config.get("OPTIONS", {})
    return config | {"ENGINE": "scrawl_site.postgresql", "CONN_HEALTH_CHECKS": True}
