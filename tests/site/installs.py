"""Installs outside the checkout. Slow and needs the network, so it runs only when named, as .ci/run does."""

import re
import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.server import Server, Visitor
from tests.site.crowd import gather

CHECKOUT = Path(__file__).parents[2]


def uv(*args):
    subprocess.run(["uv", "--quiet", *args], check=True)


def wheel(folder):
    uv("build", "--out-dir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}"


def test_the_wheel_holds_every_file_of_the_program(tmp_path):
    def tracked(*folders):
        return subprocess.check_output(["git", "ls-files", *folders], cwd=CHECKOUT, text=True).splitlines()

    moved = [f"scrawl_site/{name}" for name in tracked("templates", "static", "docs/writing-modules.md")]
    with ZipFile(wheel(tmp_path)) as built:
        held = {name for name in built.namelist() if ".dist-info/" not in name}
    assert held == {*tracked("rules", "game", "scrawl_site"), *moved}


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_scrawl_serves_a_playable_game_with_its_styles(source, tmp_path):
    uv("venv", tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", source(tmp_path))
    with Server(tmp_path / "data", command=[tmp_path / "venv/bin/scrawl"]) as server:
        visitor = Visitor(server.url)
        addresses = re.findall(r'"(/static/[^"]+)"', visitor.get("/"))
        (bot,) = gather([server], bots=1, accounts=1)
        player = bot.tabs[0]
        replies = [player.get(address) for address in addresses]
        assert {reply.status for reply in replies} == {200}
        served = b"".join(reply.content for reply in replies)
        assert b"--paper:" in served
        assert b"var htmx" in served
        for _ in range(60):
            bot.step()
        pages = [player.get(bot.url + rest) for rest in ["", "journal/", "map/", "map.svg", "export.json"]]
        pages += [player.get(path) for path in ["/reference/topic/fight/", "/homebrew/monster/?example"]]
        addresses = {found for page in pages for found in re.findall(r'"(/static/[^"]+)"', page.text)}
        assert any("play.css" in address for address in addresses)
        assert {reply.status for reply in [*pages, *map(player.get, addresses)]} == {200}
        assert f"{131949 / 262144:.4%}" in server.run("odds", "--class", "fighter", "--foe", "troll").stdout
