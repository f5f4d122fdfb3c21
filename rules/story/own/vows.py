"""Quests that the player swears, and progress marked on any quest."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign import fog
from rules.campaign.activity import Activity
from rules.campaign.game import Game
from rules.campaign.things import MOST_BOXES, Quest, Reference
from rules.content.schema import Content
from rules.engine.moves import IllegalMove, Prompt
from rules.engine.records import Prose
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts
from rules.hero import growth
from rules.story.own import scenes
from rules.story.own.fields import Label, new_id, without_full_stop
from rules.story.quests import endings, log
from rules.text.phrases import phrase
from rules.world.hexes import Hex, code

MOST_VOWS = 30
USUAL_BOXES = 5
MOST_GOLD, MOST_XP, MOST_DAYS = 10_000, 100, 1_000
NO_REWARDS = "In ironman, your own quests and scenes give nothing."


class VowTerms(Content):
    # 0 for none, as with the days.
    goal: Hex = 0
    days: Annotated[int, Field(ge=0, le=MOST_DAYS)] = 0
    gold: Annotated[int, Field(ge=0, le=MOST_GOLD)] = 0
    xp: Annotated[int, Field(ge=0, le=MOST_XP)] = 0
    final: bool = False


class NewVow(VowTerms):
    title: Annotated[Label, Field(min_length=1)]
    boxes: Annotated[int, Field(ge=1, le=MOST_BOXES)] = USUAL_BOXES


class NewTerms(VowTerms):
    quest: Reference


@dataclass(kw_only=True)
class VowKept(Activity):
    kind: Literal["vow-kept"] = "vow-kept"
    title: Prose

    def prompt(self, game: Game) -> Prompt:
        text = game.say(phrase("vow.ending", hero=game.hero_name))
        return replace(endings.Triumph().prompt(game), title=self.title, text=text)


def vows(game: Game) -> list[Quest]:
    return [quest for quest in game.campaign.quests if quest.kind == "vow"]


def needs_ending(game: Game) -> bool:
    """Neither a tale nor a vow is going to end the story."""
    campaign = game.campaign
    return not (campaign.plot or campaign.won or any(vow.final for vow in vows(game)))


def swear(ref: Referee, game: Game, sworn: NewVow) -> None:
    if len(vows(game)) >= MOST_VOWS:
        raise IllegalMove(f"You can hold {MOST_VOWS} quests of your own. Fulfil or forsake one first.")
    title = without_full_stop(sworn.title) or sworn.title
    vow = _on_terms(game, Quest(new_id(game, title, "quest"), "vow", title, boxes=sworn.boxes), sworn)
    log.begin(ref, game, vow)
    ref.chronicle("vow.sworn", quest=vow.name, hero=game.hero_name, place=game.place_name)


def amend(ref: Referee, game: Game, terms: NewTerms) -> None:
    """A story finds out where a quest leads after it has been sworn."""
    vow = next((vow for vow in vows(game) if vow.ref == terms.quest), None)
    if vow is None:
        raise IllegalMove("That is not an open quest of your own.")
    game.put(_on_terms(game, vow, terms))
    if terms.goal not in (0, vow.goal):
        ref.chronicle("vow.leads", quest=vow.name, goal=game.name_of(terms.goal))
    else:
        ref.note("vow.amended", quest=vow.name)


def _on_terms(game: Game, vow: Quest, terms: VowTerms) -> Quest:
    if game.campaign.rules.ironman and (terms.gold or terms.xp):
        raise IllegalMove(NO_REWARDS)
    if terms.goal:
        if game.mapless or terms.goal not in game.world.terrain:
            raise IllegalMove(f"There is no hex {code(terms.goal)} on this map.")
        if not fog.knows(game, terms.goal):
            raise IllegalMove("A quest's place must be one that you have seen or heard of.")
    deadline = game.hero.day + terms.days if terms.days else 0
    final = terms.final and (vow.final or needs_ending(game))
    return replace(vow, goal=terms.goal, gold=terms.gold, xp=terms.xp, deadline=deadline, final=final)


def mark(ref: Referee, game: Game, quest: Quest, change: int) -> None:
    """On one of the game's own quests, the boxes are only the player's tally."""
    boxes = quest.boxes or USUAL_BOXES
    progress = quest.progress + change
    game.put(replace(quest, boxes=boxes, progress=progress))
    scenes.change_fortune(game, change)
    ref.chronicle(
        "vow.progress" if change > 0 else "vow.setback", quest=quest.name, filled=progress, boxes=boxes
    )


def fulfil(ref: Referee, game: Game, vow: Quest) -> None:
    hero, campaign = game.hero, game.campaign
    # Ironman may have been switched on since it was sworn.
    if not campaign.rules.ironman:
        if vow.gold:
            hero.gold += vow.gold
            ref.note("vow.reward", reward=Amounts(gold=vow.gold))
        growth.earn(ref, hero, vow.xp)
    game.close_quest(ref, replace(vow, done=True, progress=vow.boxes))
    scenes.change_fortune(game, 1)
    ref.chronicle("vow.fulfilled", quest=vow.name, hero=game.hero_name, place=game.place_name)
    if vow.final:
        win(ref, game, vow.name)


def win(ref: Referee, game: Game, title: str) -> None:
    """Ends a story that has no tale."""
    game.campaign.own = replace(game.campaign.own, told=True)
    endings.chronicle_victory(ref, game, title)
    game.push(VowKept(title=title))


def forsake(ref: Referee, game: Game, vow: Quest) -> None:
    game.close_quest(ref, vow)
    scenes.change_fortune(game, -1)
    ref.chronicle("vow.forsaken", quest=vow.name, hero=game.hero_name, place=game.place_name)
