"""The traps, fights and treasure that an outcome can lead to."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.campaign.things import Person
from rules.combat.monsters import MOST_FOES, Monster, MonsterId, band
from rules.combat.traps import Trap, TrapId
from rules.content.schema import Content
from rules.encounters.hazard import meet_trap
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Trouble
from rules.story.cast import roster
from rules.story.cast.foes import stat_block, with_past
from rules.story.scenes.henchfreaks import Troupes, roll_henchfreaks
from rules.story.scenes.outcome import Effect, Outcome, Prospect, Setting
from rules.text.grammar import listed, tally
from rules.text.mentions import ref_of
from rules.text.phrases import several
from rules.treasure.loot import find_treasure
from rules.treasure.tables import FIRST_TABLE, TableId


class MeetTrap(Effect):
    when = "later"
    trap: TrapId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        meet_trap(ref, game, game.ruleset[Trap][self.trap])

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.troubles.append(Trouble("trap"))


class Clash(Content):
    foes: tuple[MonsterId, ...] = ()
    # How many to roll on the `henchfreaks` tables.
    henchfreaks: Count = 0
    # The first foe's own name.
    name: Annotated[str, Field(max_length=80)] = ""
    # The scene's person leads them, if the rules have given that person a stat block.
    in_person: bool = False
    # The hero may first try to sneak, talk, bribe or run.
    avoidable: bool = False
    surprised: bool = False
    no_escape: bool = False
    won: Outcome | None = None
    fled: Outcome | None = None

    @model_validator(mode="after")
    def _can_be_staged(self) -> Self:
        # Any henchfreak may bring a beast.
        if not 0 < len(self.foes) + self.in_person + 2 * self.henchfreaks <= MOST_FOES:
            raise ValueError(f"foes: a fight needs 1 to {MOST_FOES}, counting each henchfreak as two")
        if self.henchfreaks and not self.ruleset.one(Troupes).tables:
            raise ValueError("henchfreaks: no module has the [henchfreaks] tables to roll them on")
        return self


class StartFight(Effect):
    when = "later"
    fight: Clash

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        clash = self.fight
        rolled = roll_henchfreaks(ref, game.ruleset, clash.henchfreaks, at.module(game))
        who = roster.find(game, ref_of(at.person))
        if not (present := (*self._band(game, who), *rolled)):
            at.hear(ref, game, Verdict("withdrew"))
            return
        leader, *others = present
        if clash.name:
            leader = leader.called(name := at.words(game, clash.name))
            leader = with_past(game, leader, who) if who and ref_of(name) == who.ref else leader
        monsters = (leader, *others)
        surprised = clash.surprised and not game.hero.gear.unsurprised
        title = at.words(game, at.title)
        # Foes that were rolled just now could not be named on the button, so they are shown first.
        unseen = bool(clash.henchfreaks) and not clash.avoidable
        terms = Terms(
            title,
            surprised=surprised,
            no_escape=clash.no_escape,
            alert=at.foes_alert(game),
            implacable=unseen,
            blocking=True,
            steadfast=bool(clash.name),
        )
        meet(ref, game, monsters, terms, at_once=not (clash.avoidable or unseen))

    def foresee(self, game: Game, prospect: Prospect) -> None:
        clash = self.fight
        foes = self._band(game, prospect.who)
        name = listed(filter(None, (several(foes), *tally(["henchfreak"] * clash.henchfreaks))))
        # Henchfreaks have yet to be rolled, so there is nothing to refer to.
        about = tuple(foe.ref for foe in foes)
        prospect.troubles.append(Trouble("meeting" if clash.avoidable else "fight", name, about))
        if clash.won:
            prospect.prizes |= clash.won.prospect(game, prospect.who).prizes

    def _band(self, game: Game, who: Person | None) -> tuple[Monster, ...]:
        own = stat_block(game, who) if who and self.fight.in_person else None
        return (*filter(None, [own]), *band(self.fight.foes, game.ruleset))

    def branches(self) -> Iterable[Outcome]:
        return filter(None, (self.fight.won, self.fight.fled))


class FindTreasure(Effect):
    when = "later"
    treasure: Annotated[int, Field(ge=0, le=20)] = 0
    table: TableId = FIRST_TABLE

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        find_treasure(game, at.words(game, at.title), [self.table] * self.treasure)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("treasure", self.treasure)

    def follows(self, verdict: Verdict) -> bool:
        return verdict.end == "won"
