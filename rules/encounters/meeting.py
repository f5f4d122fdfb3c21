"""The moment before a fight, when there are still other ways."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Activity, Game, Verdict
from rules.combat.behaviours import Reactions
from rules.combat.fight import Fight
from rules.combat.monsters import Band, describe
from rules.encounters import reactions
from rules.encounters.approaches import Approach, best_approaches
from rules.encounters.battle import join_battle
from rules.encounters.cards import EncounterPrompt, cards
from rules.encounters.terms import Terms, award, conclude
from rules.engine.moves import Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.engine.stakes import Amounts, Check, Stakes, Trouble
from rules.hero import pack, pools, rolls
from rules.hero.pools import Test
from rules.text.grammar import in_turn

GOLD_PER_XP = 6
_RUN = Test("running", 3, "meeting.run-roll", two_edged=True)


@dataclass(kw_only=True)
class Meeting(Activity):
    kind: Literal["meeting"] = "meeting"
    monsters: Band
    terms: Terms

    def prompt(self, game: Game) -> Prompt:
        terms, fight = self.terms, Fight(monsters=self.monsters)
        return EncounterPrompt(
            "scene",
            f"Encounter · {game.place_name}",
            terms.title,
            terms.text,
            self._moves(game),
            foes=cards(fight, targeting=False),
            fight=fight,
            terms=terms,
        )

    def _moves(self, game: Game) -> Iterator[Move]:
        hero, terms, leader = game.hero, self.terms, self.monsters[0]
        note = "Time to shoot, cast or ambush first"
        if terms.alert or terms.surprised:
            note = f"You are {'expected' if terms.alert else 'surprised'}: no opening action"
        yield Move("fight", "Fight", do(self._fight, game, terms), note, "swords", role="fight")
        for approach in () if terms.alert else best_approaches(hero, self.monsters, terms.wary):
            yield self._approach_move(game, approach)
        if terms.guarding:
            act = do(self._withdraw, game)
            yield Move("withdraw", "Back away", act, "Safe. You can come back", "undo-2", role="withdraw")
        elif not terms.no_escape:
            act, stakes = do(self._run, game), self._or_fight(pools.check(hero, self._running))
            yield Move("run", "Run", act, "Back the way you came", "rabbit", role="escape", stakes=stakes)
        if not terms.implacable and not terms.wary:
            yield from self._bribes(game)
            if leader.having(Reactions) and not terms.alert:
                act, stakes = do(self._greet, game), self._or_fight(reactions.check(leader))
                note = "You are let by, with no experience"
                yield Move("greet", f"Greet {leader.the}", act, note, "hand", role="avoid", stakes=stakes)

    def _approach_move(self, game: Game, approach: Approach) -> Move:
        check = pools.check(game.hero, approach.test(self.monsters, self.terms.wary))
        way, icon, act = approach.way, approach.icon, do(self._try, game, approach)
        if self.terms.implacable:
            note = "An extra die all through the fight. Fail, and you lose your opening action"
            return Move(way, approach.ploy[0], act, note, icon, role="study", stakes=Stakes(check=check))
        label, stakes = approach.label_for(self.monsters), self._or_fight(check)
        return Move(way, label, act, "Wins without a blow", icon, role="avoid", stakes=stakes)

    def _or_fight(self, check: Check) -> Stakes:
        fight = Trouble("fight", describe(self.monsters), tuple(monster.ref for monster in self.monsters))
        return Stakes(check=check, dangers=(fight,) if check.chance < 1 else ())

    @property
    def _running(self) -> Test:
        return self.monsters[0].facing(_RUN)

    def _bribes(self, game: Game) -> Iterator[Move]:
        hero = game.hero
        if all("humanoid" in monster.types for monster in self.monsters):
            price = Amounts(gold=ceil(GOLD_PER_XP * sum(each.experience for each in self.monsters)) or 1)
            label, icon, refusal = f"Pay {price.gold} gold", "coins", short_of(hero.gold, price.gold)
        elif all("animal" in monster.types for monster in self.monsters):
            price = Amounts(food=len(self.monsters))
            have = sum(item.kind == "food" and hero.can_reach(item) for item in hero.items)
            label, icon, refusal = f"Throw {price.food} food", "drumstick", short_of(have, price.food, "food")
        else:
            return
        act, note = do(self._bribe, game, price), "No fight, no experience, no treasure"
        yield Move("bribe", label, act, note, icon, "quick", refusal, role="bribe", stakes=Stakes(price))

    def _fight(self, ref: Referee, game: Game, terms: Terms) -> None:
        game.pop()
        join_battle(ref, game, self.monsters, terms)

    def _try(self, ref: Referee, game: Game, approach: Approach) -> None:
        hero, terms = game.hero, self.terms
        if not rolls.attempt(ref, hero, approach.test(self.monsters, terms.wary)):
            words = in_turn(approach.failed, game.campaign.dealt)
            ref.tell("meeting.approach-failed", words=words, approach=approach)
            self._fight(ref, game, replace(terms, surprised=True, blundered=True, text=""))
        elif terms.implacable:
            _, text, advantage = approach.ploy
            ref.tell("meeting.ploy-worked", words=text, approach=approach)
            game.pop()
            join_battle(ref, game, self.monsters, terms, advantage)
        else:
            words = in_turn(approach.passed, hero.foes_beaten)
            ref.tell("meeting.approach-worked", words=words, approach=approach)
            award(ref, hero, self.monsters)
            words = in_turn(approach.lines, hero.foes_beaten)
            ref.chronicle(
                "meeting.got-round", words=words, approach=approach, foes=self.monsters, place=game.place_name
            )
            sneaked = Verdict("won", self.monsters, "sneaked")
            conclude(ref, game, terms, sneaked if approach.way == "sneak" else Verdict("won", how="talked"))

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
