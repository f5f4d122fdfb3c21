"""The moment before a fight, when there are still other ways."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from rules.campaign import fog
from rules.campaign.activity import Activity, Verdict
from rules.campaign.forecast import lazy_forecast
from rules.campaign.game import Game
from rules.combat.behaviours import Reactions
from rules.combat.fight import Fight
from rules.combat.monsters import Band, experience_of
from rules.combat.rounds import opening_steps
from rules.encounters import openings, reactions
from rules.encounters.approaches import Approach, best_approaches
from rules.encounters.battle import join_battle, strike_awe
from rules.encounters.cards import EncounterPrompt, cards, scenery
from rules.encounters.terms import Terms, award, conclude
from rules.encounters.tuning import Tuning
from rules.engine.moves import Act, Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Check, Stakes, Trouble
from rules.hero import magic, pack, pools, rolls
from rules.hero.pools import Test
from rules.text.grammar import in_turn

GOLD_PER_XP = 6
_RUN = Test("running", 3, "meeting.run-roll", two_edged=True)


@dataclass(kw_only=True)
class Meeting(Activity):
    kind: Literal["meeting"] = "meeting"
    monsters: Band
    terms: Terms

    @property
    def fight(self) -> Fight:
        """As it would begin."""
        return Fight(monsters=self.monsters, aim=self.terms.aim)

    def prompt(self, game: Game) -> Prompt:
        terms, fight = self.terms, self.fight
        return EncounterPrompt(
            "scene",
            f"Encounter · {game.place_name}",
            terms.title,
            terms.text,
            self._moves(game),
            tuple(scenery(fight, terms.prop, busy=terms.alert or terms.surprised)),
            foes=cards(fight, targeting=False),
            fight=fight,
            terms=terms,
        )

    def _moves(self, game: Game) -> Iterator[Move]:
        """An aura is seen from afar, so the hero can keep out of it. It strikes with any other move."""
        awesome = bool(opening_steps(self.fight, "on_meeting"))
        for move in self._ways_on(game):
            if awesome:
                move.act = do(self._in_awe, game, move.act)
                move.forecast = lazy_forecast(game, move.act)
            yield move
        if self.terms.guarding or (awesome and not self.terms.no_escape):
            note = "Safe. You can come back" if self.terms.guarding else "Safe, while you are out of its aura"
            yield Move("withdraw", "Back away", do(self._withdraw, game), note, "undo-2", role="withdraw")

    def _in_awe(self, ref: Referee, game: Game, act: Act) -> None:
        strike_awe(ref, game.hero, self.monsters)
        if game.hero.alive:
            act(ref)

    def _ways_on(self, game: Game) -> Iterator[Move]:
        hero, terms, leader = game.hero, self.terms, self.monsters[0]
        if terms.alert or terms.surprised:
            note = f"You are {'expected' if terms.alert else 'surprised'}: no opening action"
        else:
            note = openings.foreword(hero, self.fight)
        yield Move("fight", "Fight", do(self._fight, game, terms), note, "swords", role="fight")
        unyielding = not terms.exposed and game.ruleset.one(Tuning).any_unyielding(self.monsters)
        implacable = terms.implacable or (unyielding and (terms.guarding or terms.blocking or terms.wanted))
        for approach in () if terms.alert else best_approaches(hero, self.monsters, terms.wary):
            if implacable:
                yield self._ploy_move(game, approach)
            elif not (terms.wanted if approach.way == "sneak" else unyielding):
                yield self._approach_move(game, approach)
        if not (terms.guarding or terms.no_escape):
            act, stakes = do(self._run, game), self._or_fight(pools.check(hero, self._running))
            yield Move("run", "Run", act, "Back the way you came", "rabbit", role="escape", stakes=stakes)
        if not (implacable or unyielding or terms.wary or terms.wanted):
            yield from self._bribes(game)
            if leader.having(Reactions) and not terms.alert:
                act, stakes = do(self._greet, game), self._or_fight(reactions.check(leader))
                note = "You are let by, with no experience"
                yield Move("greet", f"Greet {leader.the}", act, note, "hand", role="avoid", stakes=stakes)

    def _ploy_move(self, game: Game, approach: Approach) -> Move:
        stakes = Stakes(check=pools.check(game.hero, approach.test(self.monsters, self.terms.wary)))
        note = "An extra die all through the fight. Fail, and you lose your opening action"
        act = do(self._try_ploy, game, approach)
        return Move(approach.way, approach.ploy[0], act, note, approach.icon, role="study", stakes=stakes)

    def _approach_move(self, game: Game, approach: Approach) -> Move:
        hero, terms = game.hero, self.terms
        times = game.ruleset.one(Tuning).successes(self.monsters)
        check = pools.check(hero, approach.test(self.monsters, terms.wary))
        notes = [f"Pass {times} in a row"] if times > 1 and not check.automatic else []
        notes.append("Takes them alive" if terms.wanted else "Earns their XP" if self._earns else "No XP")
        castings = magic.castings_of(hero, lambda spell: approach.ability in spell.passes)
        if check.chance < 1 and (casting := next((each for each in castings if not each.item), None)):
            cost = sum(casting.price) * times
            notes.append(f"{casting.spell.name} could cost {cost} Will")
        return Move(
            approach.way,
            approach.label_for(self.monsters),
            do(self._try, game, approach, times),
            ". ".join(notes),
            approach.icon,
            role="avoid",
            stakes=self._or_fight(check._replace(chance=check.chance**times)),
        )

    @property
    def _earns(self) -> bool:
        return self.terms.blocking or self.terms.wanted

    def _or_fight(self, check: Check) -> Stakes:
        """They go unnamed, since their cards are on the stage."""
        fight = Trouble("fight", "", tuple(monster.ref for monster in self.monsters))
        return Stakes(check=check, dangers=(fight,) if check.chance < 1 else ())

    @property
    def _running(self) -> Test:
        return self.monsters[0].facing(_RUN)

    def _bribes(self, game: Game) -> Iterator[Move]:
        hero = game.hero
        if all("humanoid" in monster.types for monster in self.monsters):
            price = Amounts(gold=ceil(GOLD_PER_XP * experience_of(self.monsters)) or 1)
            label, icon, refusal = "Buy them off", "coins", short_of(hero.gold, price.gold)
        elif all("animal" in monster.types for monster in self.monsters):
            price = Amounts(food=len(self.monsters))
            have = hero.within_reach("food")
            label, icon, refusal = "Throw them a meal", "drumstick", short_of(have, price.food, "food")
        else:
            return
        act, note = do(self._bribe, game, price), "No fight, no experience, no treasure"
        yield Move("bribe", label, act, note, icon, "quick", refusal, role="bribe", stakes=Stakes(price))

    def _fight(self, ref: Referee, game: Game, terms: Terms) -> None:
        game.pop()
        join_battle(ref, game, self.monsters, terms)

    def _passes(self, ref: Referee, game: Game, approach: Approach, times: int) -> bool:
        """The first failure starts the fight."""
        test = approach.test(self.monsters, self.terms.wary)
        if all(rolls.attempt(ref, game.hero, test._replace(key=str(nth or ""))) for nth in range(times)):
            return True
        words = in_turn(approach.failed, game.campaign.dealt)
        ref.tell("meeting.approach-failed", words=words, approach=approach)
        self._fight(ref, game, replace(self.terms, surprised=True, blundered=True, text=""))
        return False

    def _try_ploy(self, ref: Referee, game: Game, approach: Approach) -> None:
        if self._passes(ref, game, approach, 1):
            _, text, advantage = approach.ploy
            ref.tell("meeting.ploy-worked", words=text, approach=approach)
            game.pop()
            join_battle(ref, game, self.monsters, self.terms, advantage)

    def _try(self, ref: Referee, game: Game, approach: Approach, times: int) -> None:
        if not self._passes(ref, game, approach, times):
            return
        nth, unseen = game.campaign.dealt, approach.way == "sneak"
        ref.tell("meeting.approach-worked", words=in_turn(approach.passed, nth), approach=approach)
        if self._earns:
            award(ref, game.hero, self.monsters, unseen=unseen)
        words = in_turn(approach.lines, nth)
        ref.chronicle(
            "meeting.got-round", words=words, approach=approach, foes=self.monsters, place=game.place_name
        )
        verdict = Verdict("won", self.monsters, "sneaked") if unseen else Verdict("won", how="talked")
        conclude(ref, game, self.terms, verdict)

    def _greet(self, ref: Referee, game: Game) -> None:
        mood = reactions.roll(ref, self.monsters[0])
        if mood not in reactions.PEACEABLE:
            self._fight(
                ref, game, replace(self.terms, surprised=self.terms.surprised or mood == "hostile", text="")
            )
            return
        if mood == "talkative":
            fog.hear_rumour(ref, game)
        ref.chronicle("meeting.let-by", foes=self.monsters, mood=mood, place=game.place_name)
        # As after a bribe, the way is open and nothing is earned.
        conclude(ref, game, self.terms, Verdict("bribed"))

    def _withdraw(self, ref: Referee, game: Game) -> None:
        ref.tell("meeting.withdrew")
        conclude(ref, game, self.terms, Verdict("withdrew", self.monsters))

    def _run(self, ref: Referee, game: Game) -> None:
        if rolls.attempt(ref, game.hero, self._running):
            ref.tell("meeting.outran")
            ref.chronicle("meeting.ran", foes=self.monsters, place=game.place_name)
            conclude(ref, game, self.terms, Verdict("fled", self.monsters))
        else:
            ref.tell("meeting.caught")
            self._fight(ref, game, replace(self.terms, surprised=True, text=""))

    def _bribe(self, ref: Referee, game: Game, price: Amounts) -> None:
        game.hero.gold -= price.gold
        for _ in range(price.food):
            pack.spend(game.hero, "food")
        ref.tell("meeting.bribe-taken")
        code = "meeting.paid-off" if price.gold else "meeting.fed"
        ref.chronicle(code, foes=self.monsters, gold=price.gold, food=price.food, place=game.place_name)
        conclude(ref, game, self.terms, Verdict("bribed"))
