"""Victory, retirement, death, and the hero who comes next."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from rules.campaign import belongings, fog, stake
from rules.campaign.activity import Activity
from rules.campaign.campaign import Forebear
from rules.campaign.game import Game
from rules.campaign.hexset import NOWHERE
from rules.campaign.plot import BLOWS
from rules.encounters.battle import Battle
from rules.engine.moves import Move, Prompt, do
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.hero import growth
from rules.hero.classes import HeroClass
from rules.hero.creation import create_hero, roll_name
from rules.hero.hero import Hero
from rules.hero.items import ItemId, ItemKind
from rules.story.quests import log, progress
from rules.story.tale import epilogue, lairs
from rules.story.tale.telling import tale_of
from rules.text.mentions import hero_ref, joined
from rules.text.phrases import Value, phrase

# A successor finds dungeons restocked out to this danger tier, and every lair.
RESTOCKED_TIERS = 2
# Or a line of heroes could each store their starting kit and retire.
XP_TO_RETIRE = stake.XP_TO_KEEP


@dataclass(kw_only=True)
class Triumph(Activity):
    kind: Literal["triumph"] = "triumph"
    told: bool = False

    def resume(self, ref: Referee, game: Game) -> None:
        if not self.told and (tale := tale_of(game)):
            self.told = True
            ending, quest = epilogue.ending(game, tale), lairs.main_quest(tale).name
            growth.entitle(ref, game.hero, ending.honour)
            ref.chronicle("tale.epilogue", words=epilogue.text(game, tale), quest=quest, tale=tale)
            for line in epilogue.lines(game):
                ref.report("tale", line, kept=False)
                ref.report("line", line)
            chronicle_victory(ref, game, quest)

    def prompt(self, game: Game) -> Prompt:
        tale = tale_of(game)
        title, text = (lairs.main_quest(tale).name, epilogue.text(game, tale)) if tale else ("", "")
        return _victory(game, "Victory", title, text, "There are worse things out there")


@dataclass(kw_only=True)
class Curtain(Activity):
    """A module's own ending."""

    kind: Literal["curtain"] = "curtain"
    text: Prose

    def prompt(self, game: Game) -> Prompt:
        return _victory(game, game.place_name, "The end", self.text, "There is a whole world outside")


@dataclass(kw_only=True)
class Ending(Activity):
    kind: Literal["ending"] = "ending"
    # What a dead hero leaves of any worth, once the lenders have been: where they fell, and with the animals.
    pack_left: bool = True
    animals: tuple[ItemId, ...] = ()

    def prompt(self, game: Game) -> Prompt:
        last = game.campaign.forebears[-1]
        dead = last.end == "dead"
        title = game.say(phrase("ending.here-lies" if dead else "ending.retires", hero=last.name))
        kicker = f"Day {last.day} · {game.place_name}"
        return Prompt(
            "dead" if dead else "victory",
            kicker,
            title,
            last.epitaph,
            self._moves(game),
            ledger=_account(game),
        )

    def _moves(self, game: Game) -> Iterator[Move]:
        for calling in game.ruleset[HeroClass].values():
            act = do(_roll_successor, game, calling.id)
            yield Move(
                f"successor:{calling.id}",
                f"Carry on as a {calling.name}",
                act,
                calling.text,
                calling.icon,
                role="successor",
                about=calling.ref,
            )


def show_module_ending(ref: Referee, game: Game) -> None:
    """Once whatever followed from the last choice is over."""
    campaign = game.campaign
    if campaign.last_words and game.calm and game.hero.alive:
        text, campaign.last_words = campaign.last_words, ""
        campaign.concluded = campaign.concluded or campaign.plot is None
        ref.chronicle("module.ended", words=text)
        game.push(Curtain(text=text))


def chronicle_victory(ref: Referee, game: Game, quest: str) -> None:
    ref.chronicle("tale.ended", quest=quest, hero=game.hero_name, day=game.hero.day, score=score(game))


def ended(game: Game) -> bool:
    return isinstance(game.top, Ending)


def score(game: Game) -> int:
    return sum(points for _, points in _points(game))


def retire_move(game: Game, group: Literal["main", "more"]) -> Move:
    hint = "Ends this hero's story. A successor can carry on"
    green = game.hero.xp_earned < XP_TO_RETIRE
    refusal = f"Earn {XP_TO_RETIRE} XP first, to have something to retire from." if green else ""
    return Move(
        "retire", "Retire", do(_end, game, "retired"), hint, "armchair", group, refusal, role="retire"
    )


def die(ref: Referee, game: Game) -> None:
    hero = game.hero
    goods = tuple(item for item in hero.items if not item.type.grafted)
    goods += tuple(each.thrown for each in game.stack if isinstance(each, Battle) and each.thrown)
    goods = stake.call_in(ref, game, goods)
    carried = tuple(item for item in goods if not item.with_animals)
    belongings.leave(game, carried, hero.gold, hero.gems)
    belongings.leave_outside(game, tuple(item for item in goods if item.with_animals))
    if game.site:
        fog.hear_of(game, game.campaign.hex)
    _end(ref, game, "dead")
    animals = tuple(item.kind for item in goods if item.type.carries)
    game.stack = [Ending(pack_left=stake.worth(carried, hero.gold + hero.gems) > 0, animals=animals)]


def succeed(ref: Referee, game: Game, hero: Hero) -> None:
    campaign, last = game.campaign, game.campaign.forebears[-1]
    remains = _remains(game)
    hero.day = hero.first_day = game.hero.day + 1
    game.hero, game.stack = hero, []
    if campaign.lodger:
        campaign.playing = hero_ref(game.generation + 1)
    campaign.room, campaign.heading, campaign.trail, campaign.inn_nights = None, None, (), 0
    campaign.cleared = NOWHERE.plus(spot for spot in campaign.cleared if not restocks(game, spot))
    campaign.hex = game.world.home
    fog.step_to(game, campaign.hex)
    ref.tell("successor.arrives", place=game.place_name, forebear=last.name)
    stake.lend(ref, game)
    if remains and last.hex == campaign.hex:
        ref.note("successor.remains-stored", forebear=last.name, remains=remains)
    elif remains:
        place, way = game.name_of(last.hex), fog.directions(game, last.hex)
        ref.note("successor.remains-lie", forebear=last.name, remains=remains, place=place, way=way)
    ref.chronicle(
        "successor.came", hero=game.hero_name, calling=hero.calling, place=game.place_name, forebear=last.name
    )
    progress.hand_on(ref, game)


def restocks(game: Game, spot: int) -> bool:
    site = game.site_at(spot)
    if site and site.scene:
        return False
    return bool(site and site.lair) or game.world.tier(spot) <= RESTOCKED_TIERS


def _victory(game: Game, kicker: str, title: str, text: str, why_play_on: str) -> Prompt:
    play_on = Move("play-on", "Play on", lambda ref: game.pop(), why_play_on, "compass", role="back")
    return Prompt("victory", kicker, title, text, (play_on, retire_move(game, "main")), ledger=_account(game))


def _remains(game: Game) -> list[str]:
    """What is worth fetching from where the last hero fell. Asked before the successor moves in."""
    ending = game.stack[-1]
    if not isinstance(ending, Ending) or game.campaign.forebears[-1].end != "dead":
        return []
    animals = [game.ruleset[ItemKind][kind].name.lower() for kind in ending.animals]
    return ["pack", *animals] if ending.pack_left and belongings.heap_here(game) else animals


def _roll_successor(ref: Referee, game: Game, class_: str) -> None:
    name = roll_name(Random(ref.pick("successor", range(10**9))), game.ruleset)
    succeed(ref, game, create_hero(name, class_, ruleset=game.ruleset))


def _end(ref: Referee, game: Game, end: Literal["dead", "retired"]) -> None:
    hero, campaign = game.hero, game.campaign
    days = hero.day - hero.first_day
    values: dict[str, Value] = {
        "hero": (name := game.hero_name),
        "place": game.place_name,
        "when": phrase("ending.after-days", days=days) if days else phrase("ending.first-day"),
        "epitaph": game.say("epitaph.dead" if end == "dead" else "epitaph.retired", campaign.turn),
        "score": score(game),
    }
    if end == "dead":
        said = phrase("ending.died", cause=hero.slain_by or "misadventure", **values)
    else:
        said = phrase("ending.retired", **values)
    epitaph = game.say(said)
    if campaign.rules.ironman and game.ruleset.added:
        titles = [module.title for module in game.ruleset.added]
        ref.chronicle("module.in-play", modules=titles)
        epitaph = joined([epitaph, " ", game.say(phrase("module.in-play", modules=titles))])
    campaign.last_words = ""
    campaign.forebears += (Forebear(name, hero.class_, end, epitaph, score(game), hero.day, campaign.hex),)
    hero.fighting, hero.ward, hero.spells_up = False, 0, ()
    if not stake.on_loan(game):
        campaign.debt = 0
    game.stack = [Ending()]
    ref.report("line", said)
    for quest in campaign.quests:
        if quest.personal:
            log.close(ref, game, quest.id)


def _points(game: Game) -> list[tuple[str, int]]:
    hero, campaign, plot = game.hero, game.campaign, game.campaign.plot
    # Without this, the slowest win would score best.
    spared = BLOWS - plot.fallen if plot and plot.announced and campaign.won else 0
    return [
        ("Experience earned", hero.xp_earned),
        ("Foes overcome", hero.foes_beaten),
        ("Wealth, a point for each 10 gold", (hero.gold + hero.gems) // 10),
        ("Titles, 10 each", 10 * len(hero.titles)),
        ("Lairs broken, 25 each", 25 * len(campaign.seals)),
        ("The main quest", 100 * campaign.won),
        ("Blows that never fell, 25 each", 25 * spared),
    ]


def _account(game: Game) -> tuple[tuple[str, ...], ...]:
    rows = (*(row for row in _points(game) if row[1]), ("Score", score(game)))
    modules = ((f"Played with {module.title}", "") for module in game.ruleset.added)
    return (("Deeds", "Points"), *((deed, str(points)) for deed, points in rows), *modules)
