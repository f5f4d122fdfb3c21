"""A fight as the player steps through it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import bad_blood
from rules.campaign.game import Activity, Game, Verdict
from rules.combat import rounds, threat
from rules.combat.fight import Fight, Stance, melee_test
from rules.combat.monsters import Monster, describe
from rules.encounters import actions, retelling
from rules.encounters.escapes import escapes
from rules.encounters.terms import Terms, award, cards, conclude
from rules.engine.moves import Act, Move, Prompt, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.hero import health, pack, pools
from rules.hero.classes import SPELLS
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.text.grammar import count, listed

# "Fight on" hands back control after this many, in case neither side can hurt the other.
MOST_ROUNDS_AT_ONCE = 30
_BLIND = "Safe from the gaze, but +2 difficulty against it"
# Each with its label, the catch that ends its hint, and its icon.
_STANCES: tuple[tuple[Stance, str, str, str], ...] = (
    ("attack", "Attack {}", "", "sword"),
    ("defensive", "Fight defensively", ", and half your hits land", "shield"),
    ("charge", "Charge", ", then even odds of a free hit on you", "chevrons-right"),
)


@dataclass(kw_only=True)
class Battle(Fight, Activity):
    kind: Literal["battle"] = "battle"
    terms: Terms
    # The opening is over, and so is this round's one action.
    opened: bool = False
    acted: bool = False
    thrown: Item | None = None
    wounds_before: Count = 0

    @property
    def under_way(self) -> bool:
        return self.round > 0 or (self.acted and not (self.terms.surprised or self.terms.alert))

    def prompt(self, game: Game) -> Prompt:
        stage = f"round {self.round + 1}" if self.opened else "opening"
        kicker, facts = f"Fight · {stage} · {game.place_name}", tuple(self._facts(game.hero))
        return Prompt(
            "fight", kicker, self.terms.title, self.terms.text, self._moves(game), facts, foes=cards(self)
        )

    def _facts(self, hero: Hero) -> Iterator[tuple[str, str]]:
        spells = [SPELLS[spell].name for spell in hero.spells_up]
        if hero.ward:
            spells.append(f"Shield {hero.ward}")
        if spells:
            yield "Spells", listed(spells)
        if self.advantage:
            yield "Advantage", self.advantage
        if hero.dazed:
            yield "Cannot act", count(hero.dazed, "round")
        if self.eyes_shut:
            yield "Eyes", "shut"
        if any(foe.doses for foe in self.foes):
            yield "Poison", f"{'Kills you' if threat.doomed(hero, self) else 'Bites'} when the fight ends"

    def _moves(self, game: Game) -> Iterator[Move]:
        hero, end_action = game.hero, do(self._end_action, game)
        if not self.opened:
            attacks = actions.opening_attacks(hero, self, lambda item: self._lose(hero, item))
            yield from _followed_by(end_action, attacks)
        yield from self._stances(game)
        if not self.terms.no_escape:
            yield from _followed_by(do(self._get_away, game), escapes(hero, self))
        if not (self.acted or hero.dazed):
            yield from _followed_by(end_action, actions.actions(hero, self))
        for at in self.standing:
            if at != self.target:
                label = f"Turn on {self.the(at)}"
                yield Move(f"target:{at}", label, do(self._aim, at), icon="crosshair", group="foe", target=at)
        if any(self.monsters[at].gazes for at in self.standing):
            label, hint = (
                ("Open your eyes", "Face the gaze") if self.eyes_shut else ("Shut your eyes", _BLIND)
            )
            yield Move("eyes", label, self._blink, hint, "eye" if self.eyes_shut else "eye-closed", "quick")

    def _stances(self, game: Game) -> Iterator[Move]:
        hero, trial = game.hero, self.copy()
        perilous = threat.round_could_kill(hero, self)
        for stance, label, catch, icon in _STANCES:
            charging = stance == "charge"
            if charging and self.round:
                continue
            trial.stance = stance
            pool = pools.pool_for(hero, melee_test(hero, trial, self.target, striking=not hero.dazed))
            hint = f"To hit: {pool.summary}{catch}"
            if hero.dazed:
                label = label if stance == "defensive" else "Hold off {}"
                hint = f"You cannot strike. To fend off a blow: {pool.summary}"
            yield Move(
                stance,
                label.format(self.the(self.target)),
                do(self._round, game, stance),
                note=hint,
                icon=icon,
                group="quick" if charging else "main",
                given_chance=pool.chance,
                given_peril=threat.round_could_kill(hero, self, charging=True) if charging else perilous,
            )
        if not perilous:
            manner = "Defensively, until" if self.stance == "defensive" else "Until"
            hint = f"{manner} a round could kill you"
            yield Move("fight-on", "Fight on", do(self._fight_on, game), hint, "fast-forward")

    def _end_action(self, ref: Referee, game: Game) -> None:
        self.acted = True
        self.retarget()
        self.open(ref, game.hero)
        self._take_stock(ref, game)

    def open(self, ref: Referee, hero: Hero) -> None:
        if not self.opened:
            self.opened = True
            rounds.opening_specials(ref, hero, self, "opening")

    def _round(self, ref: Referee, game: Game, stance: Stance) -> None:
        self.open(ref, game.hero)
        self.stance, self.acted = stance, False
        if game.hero.alive:
            rounds.fight_round(ref, game.hero, self)
        self._take_stock(ref, game)

    def _fight_on(self, ref: Referee, game: Game) -> None:
        stance: Stance = "defensive" if self.stance == "defensive" else "attack"
        vitality = game.hero.vitality
        for fought in range(MOST_ROUNDS_AT_ONCE):
            if fought:
                ref.settle()
                lost = vitality - game.hero.vitality
                toll = f"and lose {lost} Vitality" if lost > 0 else "without a scratch"
                ref.aside(f"You fight {count(fought, 'round')} {toll}. Then:", "tale")
            ref.tell(f"Round {self.round + 1}.")
            self._round(ref, game, stance)
            if not self.standing or not game.hero.alive or threat.round_could_kill(game.hero, self):
                return

    def _get_away(self, ref: Referee, game: Game) -> None:
        if game.hero.alive:
            ref.tell(f"You get away{f', without your {self.thrown.noun}' if self.thrown else ''}.")
        self._end(ref, game, Verdict("fled", tuple(self.monsters[at] for at in self.standing)))

    def _take_stock(self, ref: Referee, game: Game) -> None:
        if game.hero.alive and not self.standing:
            beaten = self._overcome()
            ref.tell(
                f"You have beaten {describe(beaten)}."
                if beaten
                else "There is nobody left to hit but yourself."
            )
            self._recover_thrown(game.hero)
            self._end(ref, game, Verdict("won"))

    def _end(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        hero = game.hero
        if not hero.alive:
            return
        rounds.end_fight(ref, hero, self)
        if not hero.alive:
            return
        award(ref, hero, self._overcome())
        slain = (monster for monster, foe in zip(self.monsters, self.foes, strict=True) if not foe.vitality)
        bad_blood.spill(ref, game, sum(monster.experience for monster in slain))
        ref.chronicle(retelling.fight_line(ref, hero, self, verdict, hero.wounds - self.wounds_before))
        conclude(ref, game, self.terms, verdict)

    def _overcome(self) -> list[Monster]:
        pairs = zip(self.monsters, self.foes, strict=True)
        return [monster for monster, foe in pairs if not (foe.standing or foe.fused)]

    def _aim(self, ref: Referee, at: int) -> None:
        self.target = at
        ref.keep_stage()

    def _blink(self, ref: Referee) -> None:
        self.eyes_shut = not self.eyes_shut
        ref.keep_stage()

    def _lose(self, hero: Hero, weapon: Item) -> None:
        pack.remove(hero, weapon)
        self.thrown = weapon
        pack.draw_spare(hero)

    def _recover_thrown(self, hero: Hero) -> None:
        if self.thrown:
            hero.items += (stowed := replace(self.thrown, place="pack"),)
            if self.thrown.place == "worn" and not pack.fatal(hero, stowed, "worn"):
                pack.put(hero, stowed, "worn")
            self.thrown = None


def _followed_by(sequel: Act, moves: Iterable[Move]) -> Iterator[Move]:
    def both(ref: Referee, act: Act) -> None:
        act(ref)
        sequel(ref)

    for move in moves:
        move.act = do(both, move.act)
        yield move


def join_battle(
    ref: Referee, game: Game, monsters: tuple[Monster, ...], terms: Terms, advantage: str = ""
) -> None:
    hero = game.hero
    battle = Battle(monsters=monsters, terms=terms, advantage=advantage, wounds_before=hero.wounds)
    hero.fighting = True
    health.start_fight_conditions(hero)
    game.push(battle)
    rounds.opening_specials(ref, hero, battle, "first")
    if terms.surprised or terms.alert:
        battle.acted = True
        battle.open(ref, hero)
