"""Show what an import would make of a file."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from io import TextIOWrapper
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from rules.authoring.checking import Report, check, claims_to_be_module
from rules.combat.monsters import Monster
from rules.combat.specials import Special
from rules.content.ruleset import STANDARD
from rules.formats.archive.contents import CampaignSummary
from rules.formats.archive.download import Download, Inventory, claims_to_be_download, take_inventory
from rules.formats.archive.reading import claims_to_be_campaign, read_archive, summarise
from rules.formats.homebrew.conversion import Armour
from rules.formats.homebrew.reading import (
    MAX_CAMPAIGN_BYTES,
    MonstersAndTables,
    Parsed,
    TextKind,
    decoded,
    read,
)
from rules.formats.homebrew.tables.drafts import TableFile
from rules.formats.homebrew.text import ReadError
from rules.formats.homebrew.textmapper import MapFile
from rules.formats.homebrew.watabou import DungeonFile
from rules.story.oracle.tables import Table


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="tables, a map, a dungeon, monsters, a module, a campaign or your data"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    parser.add_argument("--kind", type=str.lower, choices=get_args(TextKind), help="overrule the guess")
    parser.add_argument("--armour", type=str.lower, choices=get_args(Armour), help="how a lone AC counts")
    parser.add_argument("--join-columns", action="store_true", help="keep result columns in one table")


def run(args: Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with args.file.open("rb") as file:
            data = file.read(MAX_CAMPAIGN_BYTES + 1)
        if not args.kind and (args.file.suffix == ".toml" or claims_to_be_module(data)):
            return _report(check(decoded(data)), args)
        parsed = _read(data, args)
    except (OSError, ReadError) as error:
        print(f"{args.file}: {error.strerror if isinstance(error, OSError) else error}", file=sys.stderr)
        return 1
    if args.json:
        print(json.dumps(asdict(parsed), indent=2, default=BaseModel.model_dump))
    else:
        print("\n".join(_describe(parsed)))
    return 0


def _report(report: Report, args: Namespace) -> int:
    for mistake in report.mistakes:
        print(f"{args.file}: {mistake}", file=sys.stderr)
    if report.mistakes:
        return 1
    warnings = [str(doubt) for doubt in report.doubts]
    if args.json:
        heading = {"kind": report.kind, "id": report.id, "title": report.title}
        print(json.dumps({**heading, **report.contents, "warnings": warnings}, indent=2))
    else:
        print(f"Module: {report.title}")
        for line in (f"  {section}: {', '.join(ids)}" for section, ids in report.contents.items()):
            print(line)
        for warning in warnings:
            print(f"Note: {warning}")
    return 0


def _read(data: bytes, args: Namespace) -> Parsed | CampaignSummary | Inventory:
    if claims_to_be_download(data):
        return take_inventory(Download(data))
    if claims_to_be_campaign(data):
        return summarise(read_archive(data))
    return read(data, args.file.stem, kind=args.kind, armour=args.armour, join_columns=args.join_columns)


def _describe(parsed: Parsed | CampaignSummary | Inventory) -> Iterator[str]:
    match parsed.kind:
        case "map":
            yield from _map(parsed)
        case "dungeon":
            yield from _dungeon(parsed)
        case "monsters":
            yield from (_monster(each.monster) for each in parsed.monsters)
        case "campaign" if isinstance(parsed, CampaignSummary):
            yield f"Campaign: {parsed.title}"
            yield from (f"  {label}: {value}" for label, value in parsed.facts)
        case "download":
            yield from (line for campaign in parsed.campaigns for line in _describe(campaign))
            yield from (
                f"{kind.title()}: {', '.join(names)}" for kind, names in parsed.workshop.items() if names
            )
            yield from (
                f"Remembered {what}: {number}" for what, number in parsed.remembered.items() if number
            )
    if isinstance(parsed, TableFile | MonstersAndTables):
        yield from (line for table in parsed.tables for line in _table(table))
    yield from (f"Note: {warning}" for warning in parsed.warnings)


def _table(table: Table) -> Iterator[str]:
    yield f"Table: {table.name} ({table.parsed_dice().expression})"
    for row in table.rows:
        span = str(row.low) if row.low == row.high else f"{row.low}-{row.high}"
        yield f"{span:>9}  {row.text}"


def _map(parsed: MapFile) -> Iterator[str]:
    columns, rows = parsed.extent()
    yield f"Map: {parsed.name}, {len(columns)} by {len(rows)}"
    terrain = Counter(spot.terrain or "left to the game" for spot in parsed.hexes)
    yield "  Hexes: " + ", ".join(f"{count} {kind}" for kind, count in terrain.most_common())
    yield f"  Roads: {len(parsed.roads)}. Rivers: {len(parsed.rivers)}."
    for spot in parsed.hexes:
        if spot.site or spot.label:
            yield f"  {spot.hex:04d}  " + ": ".join(filter(None, (spot.site, spot.label)))
    if parsed.unknown_words:
        yield "  Words not known: " + ", ".join(parsed.unknown_words)


def _dungeon(parsed: DungeonFile) -> Iterator[str]:
    yield f"Dungeon: {parsed.name}, {len(parsed.rooms)} rooms and {len(parsed.doors)} doors"
    yield f"  {parsed.text}"
    yield from (f"  Room {room.id + 1}: {room.text}" for room in parsed.rooms if room.text)


def _monster(monster: Monster) -> str:
    facts = (
        f"difficulty {monster.difficulty}",
        f"Vitality {monster.vitality}",
        *(STANDARD[Special][special].name.lower() for special in monster.specials),
        f"morale {monster.morale}" if monster.morale else "",
        f"{monster.experience:g} XP",
    )
    return f"Monster: {monster.name}: {', '.join(filter(None, facts))}"
