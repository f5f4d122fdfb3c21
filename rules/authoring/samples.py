"""Modules that come with the game, but are only in the campaigns that choose them."""

import re
from collections.abc import Mapping
from functools import cache

from rules.content.modules import DATA, Module, read_module


@cache
def short_games() -> Mapping[str, Module]:
    modules = (read_module(file.read_text("utf-8")) for file in sorted(DATA.glob("short-games/*.toml")))
    return {module.id: module for module in modules}


def example_in(guide: str) -> str:
    """The guide's adventure, which is all its TOML blocks in order."""
    return "\n".join(re.findall(r"^```toml\n(.*?)^```", guide, re.DOTALL | re.MULTILINE))
