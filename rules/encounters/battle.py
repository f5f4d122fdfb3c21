"""A fight as the player steps through it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rules.campaign import bad_blood
from rules.campaign.activity import Activity, Verdict
from rules.campaign.forecast import forecast, lazy_forecast
from rules.campaign.game import Game
from rules.combat import aftermath, rounds
from rules.combat.fight import Fight, Stance, melee_test
from rules.combat.harmless import cannot_hurt
from rules.combat.monsters import Monster, experience_of
from rules.combat.steps import take_steps
from rules.encounters import actions, openings, retelling
from rules.encounters.cards import EncounterPrompt, cards, scenery
from rules.encounters.escapes import escapes
from rules.encounters.props import Prop
from rules.encounters.terms import Terms, award, conclude
from rules.engine.moves import Act, Move, Prompt, do
from rules.engine.records import Count
from rules.engine.referee import Referee
from rules.engine.stakes import Stakes
from rules.hero import health, pack, pools
from rules.hero.classes import Spell
from rules.hero.hero import Hero
from rules.hero.items import Item
from rules.text.grammar import count, listed

# "Fight on" hands back control after this many, in case neither side can hurt the other.
MOST_ROUNDS_AT_ONCE = 30
_NO_STUNT = "You took an action this round, so you cannot also fight defensively."
_SHUT_EYES = ("Shut your eyes", "Safe from the gaze, but +2 difficulty against it", "eye-closed")
_OPEN_EYES = ("Open your eyes", "Face the gaze", "eye")
# Each with its label, its catch and its icon.
_STANCES: tuple[tuple[Stance, str, str, str], ...] = (
    ("attack", "Attack {}", "", "sword"),
    ("defensive", "Fight defensively", "Half your hits land", "shield"),
    ("charge", "Charge", "Then even odds of a free hit on you", "chevrons-right"),
)


@dataclass(kw_only=True)
class Battle(Fight, Activity):
    kind: Literal["battle"] = "battle"
    terms: Terms
    # The opening is over, and so is this round's one action.
    opened: bool = False
    acted: bool = False
    prop_used: bool = False
    thrown: Item | None = None
    wounds_before: Count = 0

    @property
    def under_way(self) -> bool:
        return self.round > 0 or (self.acted and not (self.terms.surprised or self.terms.alert))

    @property
    def stunts_barred(self) -> bool:
        """A round ends with an action or with a stunt for the next, never both."""
        return self.acted and self.round > 0

    def prompt(self, game: Game) -> Prompt:
        stage = f"round {self.round + 1}" if self.opened else "opening"
        kicker, facts = f"Fight · {stage} · {game.place_name}", tuple(self._facts(game.hero))
        terms, moves = self.terms, self._moves(game)
        return EncounterPrompt(
            "fight", kicker, terms.title, terms.text, moves, facts, foes=cards(self), fight=self, terms=terms
        )

    def collect_dues(self, ref: Referee, game: Game) -> None:
        aftermath.collect_dues(ref, game.hero, self)

    def _facts(self, hero: Hero) -> Iterator[tuple[str, str]]:
        yield from scenery(self, None if self.prop_used else self.terms.prop, busy=self.acted)
        if not hero.gear.weapon and (idle := next((item for item in hero.items if item.type.weapon), None)):
            yield "Fists", _why_unused(hero, idle)
        spells = [hero.ruleset[Spell][spell].name for spell in hero.spells_up]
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
        if any(owed := aftermath.owed(hero, self)):
            yield "Poison", f"{'Kills you' if owed.fatal else 'Bites'} when the fight ends"

    def opening_attacks(self, hero: Hero) -> Iterator[Move]:
        """These and `actions` are bare: they change the hero and the fight, and nothing follows."""
        if not self.opened:
            yield from openings.opening_moves(hero, self, lambda item: self._lose(hero, item))

    def actions(self, hero: Hero) -> Iterator[Move]:
        if self.acted or hero.dazed:
            return
        prop = self.terms.prop
        if prop and not self.prop_used and prop.helps(self):
            act, note = do(self._use_prop, hero, prop), f"{prop.effect}. Once"
            yield Move("prop", prop.label, act, note, "hand", role="use", stakes=prop.stakes(hero))
        yield from actions.actions(hero, self)

    def _use_prop(self, ref: Referee, hero: Hero, prop: Prop) -> None:
        self.prop_used = True
        prop.use(ref, hero, self)

    def _moves(self, game: Game) -> Iterator[Move]:
        hero, end_action = game.hero, do(self._end_action, game)
        yield from _followed_by(game, end_action, self.opening_attacks(hero))
        yield from self._stances(game)
        if not self.terms.no_escape:
            yield from _followed_by(game, do(self._get_away, game), escapes(hero, self))
        yield from _followed_by(game, end_action, self.actions(hero))
        for at in self.standing:
            if at != self.target:
                label, act = f"Turn on {self.foe(at).the}", do(self._turn_on, at)
                yield Move(f"target:{at}", label, act, "", "crosshair", "foe", role="target", target=at)
        if any(self.monsters[at].gazes for at in self.standing):
            label, note, icon = _OPEN_EYES if self.eyes_shut else _SHUT_EYES
            yield Move("eyes", label, self._toggle_eyes, note, icon, "quick", role="setting")

    def _stances(self, game: Game) -> Iterator[Move]:
        hero, trial = game.hero, self.copy()
        moves = {}
        for stance, label, note, icon in _STANCES:
            if stance == "charge" and self.round:
                continue
            trial.stance = stance
            test = melee_test(hero, trial, self.target, striking=not hero.dazed)
            if hero.dazed:
                label = label if stance == "defensive" else "Hold off {}"
                note = "You cannot strike, only fend off blows"
            act = do(self._round, game, stance)
            moves[stance] = Move(
                stance,
                label.format(self.foe(self.target).the),
                act,
                note=note,
                icon=icon,
                group="quick" if stance == "charge" else "main",
                refusal=_NO_STUNT if stance == "defensive" and self.stunts_barred else "",
                role="stance",
                stakes=Stakes(check=pools.check(hero, test)),
                forecast=lazy_forecast(game, act),
            )
            yield moves[stance]
        if self.aim and (task := rounds.task_test(self.aim)):
            act, note = do(self._round, game, "task"), "In place of your blow this round"
            stakes = Stakes(check=pools.check(hero, task))
            yield Move("task", self.aim.name, act, note, "flag", role="stance", stakes=stakes)
        if not moves[self.kept_stance].perilous:
            manner = "Defensively, until" if self.kept_stance == "defensive" else "Until"
            half = f", you are down to {hero.vitality // 2} Vitality," if hero.vitality > 1 else ""
            note = f"{manner} it is over{half} or a round could kill you"
            act = do(self.fight_on, game)
            yield Move("fight-on", "Fight on", act, note, "fast-forward", role="fight-on")

    @property
    def kept_stance(self) -> Stance:
        return "defensive" if self.stance == "defensive" and not self.stunts_barred else "attack"

    def _end_action(self, ref: Referee, game: Game) -> None:
        self.acted = True
        take_steps(ref, game.hero, self, rounds.leaderless_steps(self))
        self.retarget()
        self.open(ref, game.hero)
        self._take_stock(ref, game)

    def open(self, ref: Referee, hero: Hero) -> None:
        if not self.opened:
            self.opened = True
            rounds.opening_specials(ref, hero, self, "after_action")

    def _round(self, ref: Referee, game: Game, stance: Stance) -> None:
        self.open(ref, game.hero)
        self.stance, self.acted = stance, False
        if game.hero.alive:
            rounds.fight_round(ref, game.hero, self)
        self._take_stock(ref, game)

    def fight_on(self, ref: Referee, game: Game) -> None:
        next_round, vitality = do(self._round, game, self.kept_stance), game.hero.vitality
        for fought in range(MOST_ROUNDS_AT_ONCE):
            if fought:
                ref.settle()
                lost = max(0, vitality - game.hero.vitality)
                ref.aside(
                    "fight.so-far-hurt" if lost else "fight.so-far-unhurt", "tale", rounds=fought, lost=lost
                )
            ref.tell("fight.round", number=self.round + 1)
            next_round(ref)
            if not self.standing or not game.hero.alive:
                return
            if forecast(game, next_round).fatal:
                ref.aside("fight.too-risky", "tale")
                return
            if game.hero.vitality <= vitality // 2:
                ref.aside("fight.going-badly", "tale")
                return
        ref.aside("fight.stalemate", "tale", rounds=MOST_ROUNDS_AT_ONCE)

    def _get_away(self, ref: Referee, game: Game) -> None:
        if not game.hero.alive:
            return
        if self.thrown:
            ref.tell("fight.got-away-without", item=self.thrown)
        else:
            ref.tell("fight.got-away")
        self._end(ref, game, Verdict("fled", tuple(self.monsters[at] for at in self.standing)))

    def _take_stock(self, ref: Referee, game: Game) -> None:
        if game.hero.alive and not self.standing:
            beaten = self._overcome()
            ref.tell("fight.beaten" if beaten else "fight.nobody-left", foes=beaten)
            self._recover_thrown(game.hero)
            self._end(ref, game, Verdict("won", how="fought" if beaten else "scattered"))

    def _end(self, ref: Referee, game: Game, verdict: Verdict) -> None:
        hero = game.hero
        aftermath.end_fight(ref, hero, self)
        if not hero.alive:
            return
        verdict = verdict._replace(
            rounds=self.round,
            blundered=self.terms.blundered,
            runner=self._runner_got_away,
            prop_used=self.prop_used,
            din=bool(self.prop_used and self.terms.prop and self.terms.prop.loud),
        )
        if not self.terms.paid_for:
            award(ref, hero, self._overcome())
        slain = (monster for monster, foe in zip(self.monsters, self.foes, strict=True) if not foe.vitality)
        bad_blood.spill(ref, game, experience_of(slain))
        retelling.chronicle_fight(ref, game, self, verdict, hero.wounds - self.wounds_before)
        conclude(ref, game, self.terms, verdict)

    @property
    def _runner_got_away(self) -> bool:
        aim = self.aim
        return bool(aim and aim.kind == "runner" and self.round >= aim.rounds and self.foes[-1].gone)

    def _overcome(self) -> list[Monster]:
        pairs = zip(self.monsters, self.foes, strict=True)
        return [monster for monster, foe in pairs if not (foe.standing or foe.fused or foe.gone)]

    def _turn_on(self, ref: Referee, at: int) -> None:
        self.target = at
        ref.keep_stage()

    def _toggle_eyes(self, ref: Referee) -> None:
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


def _why_unused(hero: Hero, weapon: Item) -> str:
    if hero.gear.hampered(weapon):
        return f"Your light leaves no hand for the {weapon.noun}"
    ranged = weapon.type.weapon and weapon.type.weapon.ranged
    return f"Your {weapon.noun} is {'only for an opening shot' if ranged else 'not in your hand'}"


def _followed_by(game: Game, sequel: Act, moves: Iterable[Move]) -> Iterator[Move]:
    """The sequel can do harm, so even a move that is safe elsewhere gets a forecast."""

    def both(ref: Referee, act: Act) -> None:
        act(ref)
        sequel(ref)

    for move in moves:
        move.act = do(both, move.act)
        move.forecast = lazy_forecast(game, move.act)
        yield move


def join_battle(
    ref: Referee, game: Game, monsters: tuple[Monster, ...], terms: Terms, advantage: str = ""
) -> None:
    hero = game.hero
    battle = Battle(
        monsters=monsters, terms=terms, aim=terms.aim, advantage=advantage, wounds_before=hero.wounds
    )
    hero.fighting = True
    health.start_fight_conditions(hero)
    game.push(battle)
    rounds.opening_specials(ref, hero, battle, "before_action")
    if terms.surprised or terms.alert:
        battle.acted = True
        battle.open(ref, hero)
    if ref.attended and hero.alive and cannot_hurt(hero, battle):
        battle.fight_on(ref, game)


def strike_awe(ref: Referee, hero: Hero, monsters: tuple[Monster, ...]) -> None:
    """What foes do as an encounter begins, fight or no fight."""
    rounds.opening_specials(ref, hero, Fight(monsters=monsters), "on_meeting")
