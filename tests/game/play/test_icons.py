"""A misspelt icon would break its screen, and some screens are rare."""

import ast
import re
from pathlib import Path

from game.drawing.icons import icon

ROOT = Path(__file__).parents[3]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) | literals(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and node.value else set()


def named_icons():
    names = set()
    for path in (ROOT / "rules").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Move":
                for given in (*call.args[4:5], *(each.value for each in call.keywords if each.arg == "icon")):
                    names |= literals(given)
    for path in (*(ROOT / "rules").rglob("*.toml"), *(ROOT / "templates").rglob("*.*")):
        names |= set(re.findall(r'\bicon(?: = | |\()"([^"]+)"', path.read_text("utf-8")))
    return names


def exists(name):
    try:
        return bool(icon(name))
    except KeyError:
        return False


def test_every_icon_that_is_named_exists():
    names = named_icons()
    assert {"swords", "drumstick", "printer"} <= names
    assert [name for name in names if not exists(name)] == []
