"""Checks on what the hero is in the middle of."""

from collections.abc import Iterable
from itertools import pairwise

from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.campaign.things import Quest
from rules.combat.monsters import MOST_FOES, Monster
from rules.content.ruleset import Ruleset, cached_in_ruleset
from rules.dungeon.court import foes_in
from rules.dungeon.crawl import Crawl
from rules.dungeon.garrison import Garrison, Threshold
from rules.dungeon.knowledge import room_here
from rules.encounters.battle import Battle
from rules.encounters.meeting import Meeting
from rules.formats.archive.faults import named, need, on_map
from rules.formats.archive.map_checks import MOST_TREASURE
from rules.story.callings.rewards import Rewarding
from rules.story.callings.steps import Proving
from rules.story.quests.endings import Ending, ended
from rules.story.quests.progress import Quarry
from rules.story.scenes.effects.encounters import Clash, FindTreasure, StartFight
from rules.story.scenes.effects.hero import Entitle
from rules.story.scenes.passage import Sequel
from rules.town.board import Board
from rules.town.counter import Counter
from rules.travel.plotting import Plotting
from rules.treasure.loot import Loot
from rules.treasure.tables import TreasureTable
from rules.world.hexes import Hex, around
from rules.world.plan import LONGEST_ROOM_TEXT

DEEPEST = 50


def check_order(game: Game) -> None:
    """Holds between moves. One that has stopped for an answer may leave the stack in any order."""
    hero, stack = game.hero, game.stack
    if any(isinstance(each, Ending) for each in stack):
        need(len(stack) == 1 and game.campaign.forebears, "an ending must stand alone, and have its epitaph")
    else:
        need(hero.alive, "the hero is dead, but still playing")
        crawls = [at for at, each in enumerate(stack) if isinstance(each, Crawl)]
        need(
            crawls == [0] * hero.underground, "the hero must be in one crawl when underground, and only then"
        )
    battles = [at for at, each in enumerate(stack) if isinstance(each, Battle)]
    need(battles == [len(stack) - 1] * hero.fighting, "the hero must be in one fight when fighting, on top")
    for below, above in pairwise([*stack, None]):
        if isinstance(below, Garrison | Quarry) or (isinstance(below, Sequel) and below.fighting):
            need(isinstance(above, Meeting | Battle), "something waits for an encounter that is not there")
        if isinstance(below, Quarry) and isinstance(above, Meeting | Battle):
            need(
                all(foe.id in game.ruleset[Monster] for foe in above.monsters),
                "a quest's foe is no known monster",
            )
    top = stack[-1] if stack and not ended(game) else None
    need(not isinstance(top, Sequel), "a scene's sequel has nothing to wait for")
    need(not isinstance(top, Proving), "a calling has no trial to wait for")
    need(not isinstance(top, Battle) or top.standing, "a fight goes on with every foe beaten")
    for loot in (each for each in stack if isinstance(each, Loot)):
        find = loot.find
        need(find.table, "a treasure roll has no table")
        _check_first_tables(
            game.ruleset, [*loot.queue, *([find.table] if find.table and not find.items else [])]
        )


def check_activities(game: Game) -> None:
    need(len(game.stack) <= DEEPEST, f"more than {DEEPEST} things are going on at once")
    for activity in game.stack:
        _check_activity(game, activity)


def check_quests(game: Game, quests: Iterable[Quest]) -> None:
    for quest in quests:
        on_map(game.world, "a quest's goal", [quest.goal] if quest.goal or quest.is_job else [])
        need((quest.kind == "bounty") <= len(quest.foes) <= MOST_FOES, "a quest has too few or too many foes")


def check_course(game: Game, course: tuple[Hex, ...]) -> None:
    on_map(game.world, "a course", course)
    need(all(b in around(a) for a, b in pairwise(course)), "a course skips a hex")


def _check_activity(game: Game, activity: Activity) -> None:
    if isinstance(activity, Meeting | Battle):
        need(activity.terms.treasure <= MOST_TREASURE, f"foes have more than {MOST_TREASURE} treasure rolls")
        need(activity.terms.wary <= 4, "foes are impossibly wary")
    if isinstance(activity, Counter):
        need(game.settlement, "the hero is at a counter, but not in a settlement")
    match activity:
        case Battle(monsters=monsters, foes=foes):
            for monster, foe in zip(monsters, foes, strict=True):
                need(foe.vitality <= monster.vitality, f"{monster.name} is above its Vitality")
            need(activity.called in (None, *range(len(foes))), "the called hit is on no foe")
        case Garrison(room=room):
            need(game.hero.underground and room < len(game.plan.rooms), "foes hold a room that is not there")
        case Threshold():
            need(
                game.hero.underground and foes_in(game, room_here(game)), "a last door has nothing behind it"
            )
        case Rewarding(items=items, knacks=knacks):
            need(items or knacks, "a choice of rewards has nothing to choose")
        case Board(pinned=pinned):
            check_quests(game, pinned)
        case Plotting(course=course, goals=goals):
            need(not game.hero.underground, "a course is being plotted underground")
            check_course(game, course)
            on_map(game.world, "a course's goal", goals)
        case Loot(find=find) if find.choosing:
            rows = find.next_table(game.hero).rows if find.table else ()
            faces = (face for row in rows if row.choose_weapon for face in range(row.on[0], row.on[1] + 1))
            need(find.choosing in faces, "no weapon is on offer")
        case Sequel(outcome=outcome, title=title, person=person):
            need(len(title) <= LONGEST_ROOM_TEXT, "a scene's title is too long")
            names = [person]
            for effect in outcome.all_effects():
                match effect:
                    case FindTreasure(table=table):
                        _check_first_tables(game.ruleset, [table])
                    case Entitle(title=name) | StartFight(fight=Clash(name=name)):
                        names.append(name)
            named("each person and title in a scene", filter(None, names))


def _check_first_tables(ruleset: Ruleset, tables: Iterable[str]) -> None:
    for table in tables:
        need(not _adds_to_an_item(ruleset, table), f"a treasure roll cannot begin on {table}")


@cached_in_ruleset
def _adds_to_an_item(ruleset: Ruleset, table: str) -> bool:
    """Whether a roll from here can enchant or value an item without having found one."""
    return any(
        row.make
        or row.worth == "art"
        or any(_adds_to_an_item(ruleset, then) for then in (row.then, row.instead) if then and then != table)
        for row in ruleset[TreasureTable][table].rows
        if not (row.item or row.choose_weapon)
    )
