"""Gathers a page's lines into monsters: each one's name, fields and description."""

import re
from dataclasses import dataclass, field

from rules.formats.homebrew.stat_labels import CORE
from rules.formats.homebrew.stat_pages import PageLine
from rules.formats.homebrew.text import ReadError

MAX_MONSTERS = 1_000

# How far above its stats a monster's name is looked for, in lines.
_REACH = 8
_BELOW_EVERY_HEADING = 7
_SENTENCE = re.compile(
    r"(?:\S+ ){6}|[a-z]{3}[.!] \w|\b(?:[Ee]ach|is|are|has|have|with|as|of|at|to|an?|becomes?|gains?)[ :(]+$"
)
_NOT_A_NAME = re.compile(
    r"(?i)(?:game |combat )?(?:stats?|statistics|stat ?block|description|combat):?|[\W\d]*"
)


@dataclass
class Block:
    line: int
    fields: dict[str, str] = field(default_factory=dict)
    name: str = ""
    # The line that it took its name from, unless that is the stat line.
    title: PageLine | None = None
    # What stands between its name and its stats, and what follows them.
    above: list[PageLine] = field(default_factory=list)
    below: list[PageLine] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return self.title.depth if self.title else 0

    def is_ended_by(self, line: PageLine) -> bool:
        """A heading under its own is part of its description, as is any in a note of its own."""
        return 0 < line.depth <= (self.depth or (0 if "note" in self.fields else _BELOW_EVERY_HEADING))


def blocks_in(page: list[PageLine]) -> tuple[list[Block], list[PageLine]]:
    """The monsters, and the prose that belongs to none."""
    blocks = [Block(0)]
    # Fields that follow prose: the end of this monster or, if another's AC comes next, the start of that one.
    held: dict[str, str] = {}
    for line in page:
        current, keys = blocks[-1], line.fields.keys() & {*CORE, "name", "note"}
        if not line.fields or _describes(line, current):
            current.fields, held = held | current.fields, {}
            current.below.append(line)
        elif keys and (not current.line or keys & current.fields.keys() or _stands_apart(line, current)):
            if len(blocks) > MAX_MONSTERS:
                raise ReadError(f"a file can hold {MAX_MONSTERS:,} monsters. Split it up.", line.number)
            # A whole stat line needs nothing from above it.
            if keys >= CORE:
                current.fields, held = held | current.fields, {}
            blocks.append(_begin(line, held, current.below))
            held = {}
        elif keys or (current.line and not current.below):
            current.fields = line.fields | current.fields
        else:
            held = line.fields | held
    blocks[-1].fields = held | blocks[-1].fields
    loose = blocks.pop(0).below
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        end = next((at for at, line in enumerate(block.below) if block.is_ended_by(line)), len(block.below))
        loose += block.below[end:]
        del block.below[end:]
        # A heading over several monsters is the name of none.
        if block.depth and following and following.title and not following.depth:
            block.name = next((line.text for line in block.above[::-1] if _may_name(line)), block.name)
    return blocks, loose


def _describes(line: PageLine, current: Block) -> bool:
    """Whether its numbers are only mentioned, as those of a minion or a limb are."""
    if not current.line or not line.lead or line.depth:
        return False
    if any(each.depth for each in current.below[-_REACH:]) and line.fields.keys() >= CORE:
        return False
    if _SENTENCE.search(line.lead):
        return bool(current.title) or not re.search(r"[:.(] ?$", line.lead)
    return bool(current.depth) and "attacks" in current.fields.keys() - line.fields.keys()


def _stands_apart(line: PageLine, current: Block) -> bool:
    """Whether it begins a monster, although it has what the one before lacks."""
    if line.lead or "note" in line.fields or "note" in current.fields:
        return True
    named = any(each.depth or (_may_name(each) and each.text.istitle()) for each in current.below[-1:])
    return named and ":" not in current.below[-1].text and len(current.fields) > 1


def _begin(line: PageLine, held: dict[str, str], prose: list[PageLine]) -> Block:
    """Takes from `prose` whatever belongs to the new monster."""
    block = Block(
        line.number, line.fields | held, line.lead.strip(" :.,;([-–—"), line if line.depth else None
    )
    if _SENTENCE.search(line.lead):
        run_in = re.match(r"([^:.]{2,40})[:.] ", line.lead)
        block.name = run_in[1] if run_in else block.name
        if run_in or not any(each.depth for each in prose[-_REACH:]):
            return block
    elif block.name and not _NOT_A_NAME.fullmatch(block.name):
        return block
    if (at := _title_in(prose, named="name" in block.fields)) is not None:
        block.title, *block.above = prose[at:]
        whole = block.title.depth or _may_name(block.title)
        block.name = (block.title.text if whole else block.title.text.partition(":")[0]).strip("#: ")
        del prose[at:]
    return block


def _title_in(prose: list[PageLine], named: bool) -> int | None:
    """The nearest heading or, failing that, a short line, or one with words before a colon."""
    upwards = [at for at in reversed(range(len(prose))) if not _NOT_A_NAME.fullmatch(prose[at].text)]
    recent = [at for at in upwards if at >= len(prose) - _REACH]
    headings = [at for at in upwards if prose[at].depth]
    near = [at for at in headings if at in recent]
    short = [at for at in recent if _may_name(prose[at])]
    # A description that a page has wrapped is made of short lines too.
    wrapped = {at + step for at in recent if prose[at].text[0].islower() for step in (-1, 0)}
    run_in = [at for at in recent if re.match(r"[^:.]{2,40}: ", prose[at].text)]
    whole = [at for at in short if at not in wrapped or prose[at].text.isupper()]
    return next(iter(near if named else near or whole or short or headings or run_in), None)


def _may_name(line: PageLine) -> bool:
    kind = re.match(r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^,]+, \w+ \w+|.*—.*—", line.text)
    return 0 < len(line.text) <= 60 and line.text[-1] != "." and not kind and not line.raw.startswith("- ")
