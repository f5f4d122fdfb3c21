"""The engine's one entry point: a game and a move in, the new game and its events out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from secrets import token_hex
from typing import Any

from pydantic import ValidationError

from rules import moments
from rules.campaign import fog
from rules.campaign.campaign import MOST_LEGENDS, Campaign, Forebear
from rules.campaign.game import Game, Rewind
from rules.campaign.house_rules import HouseRules
from rules.campaign.own_story import OwnStory
from rules.campaign.plot import Plot
from rules.engine.complaints import complaint
from rules.engine.dice import Dice
from rules.engine.events import Event
from rules.engine.moves import Act, IllegalMove, Prompt
from rules.engine.questions import DECLINE, UNWARNED, Pause
from rules.engine.referee import Referee
from rules.hero.hero import Hero
from rules.prompts import REDO, prompt
from rules.rulings import barred, form_moves
from rules.story import joining
from rules.story.own.opening import Opening, begin
from rules.story.quests.endings import ended
from rules.story.tale.schema import Tale
from rules.story.tale.telling import tale_for
from rules.text.phrases import Phrasebook
from rules.world.hexes import distance
from rules.world.map import World

_NOT_NOW = "That is not something you can do now."


@dataclass(frozen=True, slots=True)
class Turn:
    game: Game
    # Empty while the move waits on a question.
    events: tuple[Event, ...]
    # Which move of the campaign this is. A reroll plays a number again, replacing its earlier events.
    number: int

    @property
    def prompt(self) -> Prompt:
        return prompt(self.game)


def new_game(
    hero: Hero,
    world: World,
    rules: HouseRules | None = None,
    secret: str = "",
    seen: Iterable[str] = (),
    *,
    tale: str | None = "",
    legends: Iterable[Forebear] = (),
    opening: Opening | None = None,
) -> Turn:
    """`secret` seeds the dice. Leave it out except to repeat a game.

    `seen` has the references of the scenes and tales that the player has met before.
    `legends` are heroes of the player's other campaigns, who can be met in this one.
    `tale` is a tale's id, or None for no tale. Left out, an added module or the world's seed picks.
    `opening` has the way to play, of which only the first has a tale, and the hero's past and want.
    """
    campaign = Campaign(
        secret or token_hex(16), world.home, world.home, rules or HouseRules(), turn=1, dealt=1
    )
    campaign.familiar = frozenset(seen)
    campaign.legends = tuple(islice(legends, MOST_LEGENDS))
    opening = opening or Opening()
    campaign.own = OwnStory(opening.mode)
    tale = joining.tale_chosen(hero.ruleset) if tale == "" else tale
    if tale is None or opening.mode != "tale" or not hero.ruleset[Tale]:
        campaign.plot = None
    else:
        campaign.plot = Plot(
            (hero.ruleset[Tale][tale] if tale else tale_for(world.seed, hero.ruleset)).id, lull_from=hero.day
        )
    game = Game(world, campaign, hero.copy())
    ref = Referee(
        Dice(campaign.secret),
        phrasebook=game.ruleset.one(Phrasebook),
        day_and_hex=lambda: (hero.day, world.home),
    )
    fog.step_to(game, world.home)
    dungeons = [site.hex for site in world.sites if site.kind == "dungeon" and not site.lair]
    for spot in [] if game.mapless else sorted(dungeons, key=lambda spot: distance(world.home, spot))[:2]:
        fog.hear_of(game, spot)
    begin(ref, game, opening)
    _at(moments.CAMPAIGN_BEGINS, ref, game)
    game.recent = tuple(ref.staged)
    return Turn(game, tuple(ref.events), 0)


def play(game: Game, move: str, fields: Mapping[str, Any] | None = None, *, dice: Dice | None = None) -> Turn:
    """`game` is left as it was. `fields` are for the moves of `form_moves`. Raises IllegalMove."""
    rewind = game.rewind
    if rewind and (rewind.question or move.partition(":")[0] == REDO):
        if all(move != legal.id for legal in prompt(game).moves):
            raise IllegalMove(_NOT_NOW)
        script = replace(rewind, answers=_answers_with(rewind, move), offers=(), question=None)
    else:
        script = Rewind(game.snapshot(), game.ankh, move, fields or {}, faces={}, answers={})
    return _run(game, script, dice)


def _answers_with(rewind: Rewind, move: str) -> dict[str, str]:
    """`move` is "answer:OPTION" for the open question, or "redo:N:OPTION" for the Nth open offer."""
    _, _, rest = move.partition(":")
    if rewind.question:
        unwarned = rest == DECLINE and rewind.question.declinable and not rewind.question.fatal
        return {**rewind.answers, rewind.question.key: UNWARNED if unwarned else rest}
    at, _, option = rest.partition(":")
    offer = rewind.offers[int(at)]
    # What was answered after the offer may not be asked again.
    earlier = dict(islice(rewind.answers.items(), offer.answers_before))
    return {**earlier, offer.key: option}


def _run(last: Game, script: Rewind, dice: Dice | None, halt_at: str = "") -> Turn:
    """Plays a move from its start, with the dice and answers known so far.

    `halt_at` is the key of an offer to stop at, because passing over it proved fatal.
    """
    game = Game(
        last.world, last.campaign, last.hero, atlas=last.atlas.fork(), ankh=script.ankh, names=last.names
    )
    game.restore(script.before)
    number, dealt = game.campaign.turn, game.campaign.dealt
    ref = Referee(
        dice or Dice(f"{game.campaign.secret}/{dealt}"),
        phrasebook=game.ruleset.one(Phrasebook),
        names=game.names,
        faces=script.faces,
        answers=script.answers,
        asking=game.campaign.rules.asking,
        halt_at=halt_at,
        day_and_hex=lambda: (game.hero.day, game.campaign.hex),
    )
    game.before = script.before
    _at(moments.MOVE_BEGINS, ref, game)
    question = None
    try:
        _find(game, script.move, script.fields)(ref)
        game.follow_through(ref)
        _at(moments.MOVE_MADE, ref, game)
    except Pause as pause:
        question = pause.question
    if ref.last_chance and not halt_at:
        return _run(last, replace(script, faces=ref.faces), dice, halt_at=ref.last_chance)

    if not question:
        _settle_death(ref, game)
        _at(moments.MOVE_ENDS, ref, game)
        game.campaign.turn, game.campaign.dealt = number + 1, dealt + ref.dice_used
    if question or ref.offers:
        game.rewind = replace(
            script,
            before=game.as_it_began(),
            faces=ref.faces,
            answers=ref.answers,
            offers=() if question else tuple(ref.offers),
            question=question,
        )
    game.before = None
    game.recent = last.recent if ref.stage_kept else tuple(ref.staged)
    return Turn(game, () if question else tuple(ref.events), number)


def _find(game: Game, move: str, fields: Mapping[str, Any]) -> Act:
    if form := form_moves(game).get(move):
        try:
            filled = form.fields.model_validate(fields, context=game.ruleset)
        except ValidationError as error:
            fault = error.errors()[0]
            field = str(fault["loc"][0]) if fault["loc"] else ""
            raise IllegalMove(f"{field.replace('_', ' ').capitalize()}: {complaint(fault)}.") from None
        return lambda ref: form.act(ref, game, filled)
    now = prompt(game)
    found = next((legal for legal in chain(now.moves, now.street) if legal.id == move), None)
    if found is None or found.refusal:
        raise IllegalMove(found.refusal if found else barred(game, move) or _NOT_NOW)
    return found.act


def _settle_death(ref: Referee, game: Game) -> None:
    """It comes last, so that the rules need only stop when the hero falls."""
    for feature in moments.HERO_FALLS:
        if not game.hero.alive and not ended(game):
            feature(ref, game)
            ref.offers.clear()


def _at(moment: Iterable[moments.Feature], ref: Referee, game: Game) -> None:
    for feature in moment:
        feature(ref, game)
