"""A module as a workshop keeps it, finished or not."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.authoring.checking import Report, tidied
from rules.authoring.limits import MOST_BYTES
from rules.engine.records import Name, Prose
from rules.text.grammar import count

# The keys of these sections are fields, and not worth counting.
_TABLES = ("overland", "henchfreaks", "place-names")


@dataclass(frozen=True)
class ModuleFile:
    name: Name
    summary: Prose
    text: Annotated[str, Field(max_length=MOST_BYTES)]


def module_file(text: str, report: Report, name: str = "") -> ModuleFile:
    """`name` is for one whose title cannot be read."""
    counts = [
        count(len(ids), section[:-1]) for section, ids in report.contents.items() if section not in _TABLES
    ]
    summary = (
        f"Unfinished: {count(len(report.mistakes), 'mistake')}" if report.mistakes else " · ".join(counts[:3])
    )
    return ModuleFile(report.title or name or "Untitled module", summary, tidied(text))
