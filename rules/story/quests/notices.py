"""Making up side quests from the places that are really nearby."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.things import JobKind, Quest
from rules.content.schema import Content, Definition
from rules.encounters.wanderers import Wandering, outlaws
from rules.engine.dice import Dice
from rules.hero.creation import HeroNames
from rules.story.cast import roster
from rules.story.people import person
from rules.text.grammar import in_turn
from rules.text.phrases import Value
from rules.world.hexes import Hex, distance
from rules.world.map import SETTLEMENTS

BOARD_DAYS = 14
BOARD_SIZE = 3
_HEXES = 10_000


class Notice(Content):
    title: str
    text: str
    subject: str = ""


class Errand(Definition):
    section, prefix = "errands", "errand"

    id: JobKind
    # Pay, for each danger tier and each hex of distance.
    gold: int
    gold_per_hex: int
    xp: int
    # Days allowed beyond two for each hex, or 0 for no deadline.
    slack: int = 0
    codeword: str
    # Earned with the third.
    title: str
    task: str
    # Ways for the chronicle to put it.
    taken: tuple[str, ...]
    done: tuple[str, ...]
    notices: tuple[Notice, ...]


def board(game: Game) -> list[Quest]:
    """The notices change every fortnight, and for every new hero."""
    posting = f"{game.campaign.hex}-{game.hero.day // BOARD_DAYS}-{game.generation}"
    dice = Dice(f"{game.world.seed}/{posting}")
    kinds = dice.shuffled(get_args(JobKind))
    pinned = (make_quest(game, kind, f"{kind}-{posting}") for kind in kinds[: BOARD_SIZE + 1])
    return [quest for quest in pinned if quest and quest.id not in game.here.done][:BOARD_SIZE]


def mark_read(game: Game, pinned: Iterable[Quest]) -> None:
    for quest in pinned:
        errand = game.ruleset[Errand][quest.kind]
        seen = {_notice_tally(errand, _next_notice(game, errand)): _this_board(game)}
        game.campaign.tallies = {**game.campaign.tallies, **seen}


def _next_notice(game: Game, errand: Errand) -> int:
    """The one that this board has shown already, or else the one that has gone unread for longest."""
    many, board = len(errand.notices), _this_board(game)
    first = Dice(game.world.seed).below(errand.id, many)
    order = ((first + step) % many for step in range(many))
    shown_on = {at: game.campaign.tallies.get(_notice_tally(errand, at), 0) for at in order}
    return min(shown_on, key=lambda at: (shown_on[at] != board, shown_on[at]))


def _notice_tally(errand: Errand, at: int) -> str:
    return f"notice/{errand.id}/{at}"


def _this_board(game: Game) -> int:
    """A later fortnight's number is higher."""
    return game.hero.day // BOARD_DAYS * _HEXES + game.campaign.hex


def make_quest(game: Game, kind: JobKind, key: str, giver: str = "") -> Quest | None:
    """None if there is nowhere suitable to send the hero. Without a `giver`, one of the cast gives it."""
    dice, errand = Dice(f"{game.world.seed}/{key}"), game.ruleset[Errand][kind]
    goals = _goals(game, kind)
    if not goals:
        return None
    goal = dice.choice("goal", goals)
    tier, away = game.world.tier(goal), distance(game.campaign.hex, goal)
    groups = game.ruleset.one(Wandering).wilds[game.world.terrain[goal]][min(tier, 3) - 1]
    at = _next_notice(game, errand)
    # Bounties and escorts share out the groups, and each takes its own in turn.
    share = {"bounty": groups[::2], "escort": groups[1::2] or groups}.get(kind)
    foes = in_turn(share, at) if share else ()
    stranger = game.ruleset.one(HeroNames).rolled(dice)
    if not giver and (willing := roster.givers(game)):
        giver = game.named(dice.choice("giver", willing).name)
    notice = errand.notices[at]
    quest = Quest(
        id=key,
        kind=kind,
        title=notice.title,
        giver=giver or person(game, f"giver-{key}", stranger),
        goal=goal,
        gold=errand.gold * tier + errand.gold_per_hex * away,
        xp=errand.xp + tier - 1,
        deadline=game.hero.day + 2 * away + errand.slack if errand.slack else 0,
        subject=notice.subject,
        foes=foes,
    )
    return replace(quest, title=filled(game, quest, notice.title), text=filled(game, quest, notice.text))


def particulars(game: Game, quest: Quest) -> dict[str, Value]:
    """What an errand's words may name."""
    return {
        "quest": quest.name,
        "giver": quest.giver,
        "place": game.name_of(quest.goal),
        "subject": quest.subject,
        "foes": outlaws(quest.foes, game.ruleset),
    }


def filled(game: Game, quest: Quest, template: str) -> str:
    return game.fill(template, particulars(game, quest))


def _goals(game: Game, kind: JobKind) -> list[Hex]:
    here, world = game.campaign.hex, game.world
    if kind in ("bounty", "survey"):
        wild = (spot for spot in fog.nearby(game, 2 if kind == "bounty" else 3) if not game.site_at(spot))
        return [spot for spot in wild if spot != here and world.terrain[spot] != "water"]
    if kind in ("delivery", "escort"):
        sites = [site for site in game.sites if site.kind in SETTLEMENTS]
    else:
        cleared = game.campaign.cleared
        sites = [s for s in game.sites if s.kind == "dungeon" and not s.lair and s.hex not in cleared]
    nearest = sorted((site.hex for site in sites if site.hex != here), key=lambda spot: distance(here, spot))
    return [spot for spot in nearest[:2] if distance(here, spot) <= 8]
