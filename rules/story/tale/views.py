"""What the sheet, the map and the bots are told of the tale and the other quests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Game
from rules.campaign.plot import BLOWS
from rules.combat.specials import Special
from rules.story.callings import steps
from rules.story.quests import progress
from rules.story.scenes.schema import Scene
from rules.story.tale import lairs, scheme
from rules.story.tale.schema import Tale
from rules.story.tale.telling import tale_of, told, villain_of
from rules.text.mentions import Ref
from rules.text.phrases import Phrase, phrase
from rules.world.handmade import HandmadeDungeon
from rules.world.hexes import Hex
from rules.world.map import LAST_LAIR, Site


@dataclass(frozen=True, slots=True)
class QuestAim:
    """Something to be done, and where."""

    quest: Ref
    title: str
    text: str
    goal: Hex | None
    days_left: int | None = None
    # A blow that the hero has tried and failed to stop, or that walls will, is "settled".
    kind: Literal["job", "lair", "blow", "settled", "calling", "thread"] = "job"
    # A lair's, from 1 to 4.
    danger: int = 0


@dataclass(frozen=True, slots=True)
class TokenView:
    name: str
    held: bool
    # What it takes from the villain, if anything.
    power: str


@dataclass(frozen=True, slots=True)
class TaleView:
    title: str
    tokens: tuple[TokenView, ...]
    # The clock's name. Empty where there is no clock.
    scheme: str
    filled: int
    segments: int
    blow: QuestAim | None
    lairs: tuple[QuestAim, ...]


def tale_view(game: Game) -> TaleView | None:
    """None without a tale, or once it is told."""
    tale, villain, campaign = tale_of(game), villain_of(game), game.campaign
    if tale is None or campaign.plot is None or campaign.won:
        return None
    specials, fallen = game.ruleset[Special], campaign.plot.fallen
    tokens = (
        TokenView(
            token.name, lair in campaign.seals, specials[token.power].name if villain and token.power else ""
        )
        for lair, token in enumerate(tale.tokens, 1)
    )
    return TaleView(
        title=game.named(lairs.main_quest(tale).name),
        tokens=tuple(tokens),
        scheme=villain.scheme if villain and (fallen or campaign.rules.pace != "unhurried") else "",
        filled=fallen,
        segments=BLOWS,
        blow=next(_blow(game, tale), None),
        lairs=tuple(_lair(game, tale, site) for site in lairs.open_lairs(game)),
    )


def aims(game: Game) -> list[QuestAim]:
    """The tale's, and then the rest."""
    view = tale_view(game)
    return [*(view.lairs if view else ()), *([view.blow] if view and view.blow else ()), *side_aims(game)]


def side_aims(game: Game) -> list[QuestAim]:
    """A short game's goal, the next step of the hero's calling, and the jobs."""
    found = list(_short_game(game))
    if ahead := steps.next_step(game):
        quest, text = steps.quest_of(game, ahead.calling), _placed(game, steps.task(game, ahead), ahead.hex)
        goal = None if ahead.xp_short else ahead.hex
        found.append(QuestAim(quest.ref, game.named(quest.name), text, goal, kind="calling"))
    for job in game.jobs:
        goal = None if job.done else job.goal
        days_left = job.deadline - game.hero.day if goal and job.deadline else None
        text = _placed(game, progress.task(game, job), goal)
        found.append(QuestAim(job.ref, game.named(job.name), text, goal, days_left))
    return found


def _short_game(game: Game) -> Iterator[QuestAim]:
    """Its open threads, with the way to its first site and whatever of its own the hero has found."""
    module = game.ruleset.short_game
    if module is None or game.campaign.won:
        return
    own = {*module.keys(HandmadeDungeon.section), *module.keys(Scene.section)}
    goal = next(
        (site.hex for site in game.campaign.annexes if site.scene in own and fog.knows(game, site.hex)), None
    )
    text = _placed(game, phrase("aim.at", place=game.name_of(goal)), goal) if goal else ""
    if found := [item.phrase for item in game.hero.items if item.type.module == module.id]:
        text = game.say(phrase("aim.so-far", aim=text, found=found)).lstrip()
    for quest in game.campaign.quests:
        if quest.kind == "thread":
            yield QuestAim(quest.ref, game.named(quest.name), text, goal, kind="thread")


def journey_note(game: Game, goal: Hex, days: int) -> str:
    """What the tale has to say of a journey that should take so long."""
    coming = scheme.threat(game)
    open_ = coming and coming.hex == goal and not (coming.faced or scheme.walled(game, goal))
    if coming and open_ and game.hero.day + days <= coming.day:
        return game.say("aim.in-time")
    site = game.site_at(goal)
    if site and (master := lairs.master_of(game, site)):
        return game.say(phrase("aim.lair-of", master=lairs.name_of(game, master), danger=site.lair))
    return ""


def _lair(game: Game, tale: Tale, site: Site) -> QuestAim:
    quest, place, master = lairs.main_quest(tale), game.name_of(site.hex), lairs.master_of(game, site)
    if site.lair == LAST_LAIR:
        task = phrase("aim.end-it", place=place)
    else:
        task = phrase("aim.take-token", token=tale.tokens[site.lair - 1].name, place=place)
    text = game.say(phrase("aim.danger", aim=_placed(game, task, site.hex), danger=site.lair))
    title = lairs.name_of(game, master) if master else game.named(quest.name)
    return QuestAim(quest.ref, title, text, site.hex, None, "lair", site.lair)


def _blow(game: Game, tale: Tale) -> Iterator[QuestAim]:
    if coming := scheme.threat(game):
        place = game.name_of(coming.hex)
        if scheme.walled(game, coming.hex):
            task = phrase("aim.walled", place=place)
        else:
            task = phrase("aim.buy-off" if coming.faced else "aim.meet-blow", place=place, day=coming.day)
        title, left = told(game, scheme.blow_of(game, coming).title), coming.day - game.hero.day
        settled, text = coming.faced or scheme.walled(game, coming.hex), _placed(game, task, coming.hex)
        yield QuestAim(
            lairs.main_quest(tale).ref, title, text, coming.hex, left, "settled" if settled else "blow"
        )


def _placed(game: Game, task: Phrase | str, goal: Hex | None) -> str:
    if goal is None:
        return game.say(phrase("aim.anywhere", task=task))
    if goal == game.campaign.hex:
        return game.say(phrase("aim.here", task=task))
    return game.say(phrase("aim.away", task=task, way=fog.directions(game, goal)))
