import doctest
import re
from pathlib import Path

import pytest

from rules.combat.monsters import StatBlock
from rules.content.ruleset import STANDARD
from rules.hero.items import ItemKind
from rules.story.scenes.schema import Scene
from tests.rules.table import with_module

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_library_examples_run():
    result = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert not result.failed


def test_the_recipes_load():
    recipes = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.DOTALL)
    loaded = []
    for model, recipe in zip((StatBlock, ItemKind, Scene), recipes, strict=True):
        loaded += with_module(recipe)[model].keys() - STANDARD[model].keys()
    assert loaded == ["bog-hound", "felt-boots", "stuck-ram"]


def anchors(page):
    """As GitHub makes them from headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
