"""The moment before a fight, when there are still other ways."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import Literal

from rules.campaign import fog
from rules.campaign.game import Activity, Game, Verdict
from rules.combat.fight import Fight, against
from rules.combat.monsters import Band, describe
from rules.encounters import reactions
from rules.encounters.approaches import Approach, best_approaches
from rules.encounters.battle import join_battle
from rules.encounters.terms import Terms, award, cards, conclude
from rules.engine.moves import Move, Prompt, do, short_of
from rules.engine.referee import Referee
from rules.hero import pack, pools, rolls
from rules.hero.pools import Test
from rules.text.grammar import in_turn

GOLD_PER_XP = 6
_RUN = Test("running", 3, "Run for it")


@dataclass(kw_only=True)
class Meeting(Activity):
    kind: Literal["meeting"] = "meeting"
    monsters: Band
    terms: Terms

    def prompt(self, game: Game) -> Prompt:
        terms, foes = self.terms, cards(Fight(monsters=self.monsters))
        for card in foes:
            card.targeted = False
        return Prompt(
            "scene", f"Encounter · {game.place_name}", terms.title, terms.text, self._moves(game), foes=foes
        )

    def _moves(self, game: Game) -> Iterator[Move]:
        hero, terms = game.hero, self.terms
        hint = "You are expected: no opening action" if terms.alert else "Time to shoot, cast or ambush first"
        yield Move("fight", "Fight", do(self._fight, game, terms), hint, "swords")
        for approach in () if terms.alert else best_approaches(hero, self.monsters, terms.wary):
            words, chance = pools.preview(hero, approach.test(self.monsters, terms.wary))
            prize = "An extra die all through the fight" if terms.implacable else "Wins without a blow"
            label = approach.ploy[0] if terms.implacable else approach.label_for(self.monsters)
            hint = f"{words}. {prize}{'. Fail, and the fight is on' * (chance < 1)}"
            yield Move(
                approach.way, label, do(self._try, game, approach), hint, approach.icon, given_chance=chance
            )
        if terms.guarding:
            yield Move("withdraw", "Back away", do(self._withdraw, game), "Safe. You can come back", "undo-2")
        elif not terms.no_escape:
            words, chance = pools.preview(hero, self._running)
            hint = f"{words}. Back the way you came, or be caught"
            yield Move("run", "Run", do(self._run, game), hint, "rabbit", given_chance=chance)
        if not terms.implacable and not terms.wary:
            yield from self._bribes(game)
            if (leader := self.monsters[0]).powers.reactions and not terms.alert:
                hint, chance = reactions.preview(leader)
                yield Move(
                    "greet", f"Greet {leader.the}", do(self._greet, game), hint, "hand", given_chance=chance
                )

    @property
    def _running(self) -> Test:
        return against(self.monsters[0], _RUN)

    def _bribes(self, game: Game) -> Iterator[Move]:
        hero, hint = game.hero, "No fight, no experience, no treasure"
        if all("humanoid" in monster.types for monster in self.monsters):
            price = ceil(GOLD_PER_XP * sum(monster.experience for monster in self.monsters)) or 1
            act = do(self._bribe, game, price, 0)
            yield Move("bribe", f"Pay {price} gold", act, hint, "coins", "quick", short_of(hero.gold, price))
        elif all("animal" in monster.types for monster in self.monsters):
            meals = len(self.monsters)
            have = sum(item.kind == "food" and hero.can_reach(item) for item in hero.items)
            act = do(self._bribe, game, 0, meals)
            yield Move(
                "bribe", f"Throw {meals} food", act, hint, "drumstick", "quick", short_of(have, meals, "food")
            )

    def _fight(self, ref: Referee, game: Game, terms: Terms) -> None:
        game.pop()
        join_battle(ref, game, self.monsters, terms)

    def _try(self, ref: Referee, game: Game, approach: Approach) -> None:
        hero, terms = game.hero, self.terms
        if not rolls.attempt(ref, hero, approach.test(self.monsters, terms.wary)):
            ref.tell(ref.pick("approach", approach.failed))
            self._fight(ref, game, replace(terms, surprised=True, text=""))
        elif terms.implacable:
            _, text, advantage = approach.ploy
            ref.tell(text)
            game.pop()
            join_battle(ref, game, self.monsters, terms, advantage)
        else:
            ref.tell(in_turn(approach.passed, hero.foes_beaten))
            award(ref, hero, self.monsters)
            ref.chronicle(in_turn(approach.lines, hero.foes_beaten).format(foes=describe(self.monsters)))
            conclude(ref, game, terms, Verdict("won"))

    def _greet(self, ref: Referee, game: Game) -> None:
        mood = reactions.roll(ref, self.monsters[0])
        if mood not in reactions.PEACEABLE:
            self._fight(
                ref, game, replace(self.terms, surprised=self.terms.surprised or mood == "hostile", text="")
            )
            return
        if mood == "talkative":
            fog.hear_rumour(ref, game)
        ref.chronicle(f"Found {describe(self.monsters)} {mood}, and was let by.")
        # As after a bribe, the way is open and nothing is earned.
        conclude(ref, game, self.terms, Verdict("bribed"))

    def _withdraw(self, ref: Referee, game: Game) -> None:
        ref.tell("You go back the way you came, very quietly.")
        conclude(ref, game, self.terms, Verdict("withdrew", self.monsters))

    def _run(self, ref: Referee, game: Game) -> None:
        if rolls.attempt(ref, game.hero, self._running):
            ref.tell("You do not stop until you are back where you started.")
            ref.chronicle(f"Saw {describe(self.monsters)} in time, and ran.")
            conclude(ref, game, self.terms, Verdict("fled", self.monsters))
        else:
            ref.tell("You are not quick enough.")
            self._fight(ref, game, replace(self.terms, surprised=True, text=""))

    def _bribe(self, ref: Referee, game: Game, gold: int, meals: int) -> None:
        game.hero.gold -= gold
        for _ in range(meals):
            pack.spend(game.hero, "food")
        ref.tell("It is accepted, without thanks. You are left alone.")
        ref.chronicle(f"Bought off {describe(self.monsters)} with {f'{gold} gold' if gold else 'lunch'}.")
        conclude(ref, game, self.terms, Verdict("bribed"))
