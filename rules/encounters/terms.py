"""The circumstances of an encounter, and the ways in which one ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.campaign import fog
from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.combat.aims import Aim
from rules.combat.monsters import Monster, experience_of
from rules.encounters.props import Prop
from rules.engine.records import Count, Prose
from rules.engine.referee import Referee
from rules.hero import growth, rolls
from rules.hero.hero import Hero
from rules.treasure.loot import find_treasure, plain_rolls


@dataclass(frozen=True, slots=True)
class Terms:
    title: Prose
    text: Prose = ""
    # In their pockets, so only for a hero who beats them in a fight.
    treasure: Count = 0
    # The hero gets no opening action.
    surprised: bool = False
    no_escape: bool = False
    # The foes hold a place, so the hero can turn back freely until blows are struck.
    guarding: bool = False
    # They have met the hero before, and will not be fooled.
    alert: bool = False
    # Added to the difficulty of getting round them.
    wary: Count = 0
    # The first foe has to be fought. Cunning only wins an advantage.
    implacable: bool = False
    # They stand between the hero and something, so getting round them earns their experience.
    blocking: bool = False
    # Their experience has been earned already, by slipping past them.
    paid_for: bool = False
    # There is a bounty on them: they must be killed or taken.
    wanted: bool = False
    # They do not give way, however weak, and no aim ends the fight early.
    steadfast: bool = False
    # The hero has won the means to get round even those that otherwise have to be fought.
    exposed: bool = False
    # The hero tried to get round them, and failed.
    blundered: bool = False
    aim: Aim | None = None
    prop: Prop | None = None


def award(ref: Referee, hero: Hero, overcome: Sequence[Monster], *, unseen: bool = False) -> None:
    """Slipping past `unseen` is no deed that anybody hears of."""
    if not overcome:
        return
    whole, half = divmod(experience_of(overcome), 1)
    lucky = bool(half) and rolls.fate(ref, hero, "fight.half-xp-roll", saving=False, windfall=True)
    if half and not lucky:
        ref.note("fight.half-xp-lost" if whole else "fight.too-slight")
    if not unseen:
        hero.foes_beaten += len(overcome)
    hero.diversions = 0
    growth.earn(ref, hero, int(whole) + lucky + hero.gear.experience)


def conclude(ref: Referee, game: Game, terms: Terms, verdict: Verdict) -> None:
    game.pop()
    game.verdict = verdict
    if verdict.end in ("fled", "withdrew"):
        _retreat(game)
    pass_on(ref, game, verdict)
    if verdict.end == "won" and verdict.how == "fought" and not verdict.runner:
        find_treasure(game, "The spoils", plain_rolls(terms.treasure))


def pass_on(ref: Referee, game: Game, verdict: Verdict) -> None:
    if game.stack:
        game.stack[-1].hear(ref, game, verdict)


def _retreat(game: Game) -> None:
    campaign = game.campaign
    if campaign.room is not None:
        campaign.room = campaign.room_before
    elif not game.settlement and campaign.came_from != campaign.hex:
        fog.step_to(game, campaign.came_from)
        # So that running twice does not carry the hero forward again.
        campaign.came_from = campaign.hex
