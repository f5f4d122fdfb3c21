"""A dungeon's alarm. It only rises between fights, so no fight's odds depend on it changing."""

from rules.campaign.game import Game
from rules.campaign.things import Clock
from rules.dungeon.workings import AlarmStep, Heists, master_stands, stage_here
from rules.encounters.start import meet
from rules.encounters.terms import Terms
from rules.encounters.wanderers import pick_wanderers
from rules.engine.referee import Referee
from rules.engine.stakes import Trouble
from rules.text.phrases import phrase
from rules.world.hexes import code


def clock(game: Game) -> Clock:
    """Its count is kept with the dungeon, so that a move never carries the alarms of other places."""
    segments = game.ruleset.one(Heists).segments
    return Clock(f"alarm-{code(game.campaign.hex)}", "Alarm", segments, min(segments, game.delve.alarm))


def steps_reached(game: Game) -> list[AlarmStep]:
    steps = game.ruleset.one(Heists).steps if master_stands(game) else ()
    return [step for step in steps if step.at <= game.delve.alarm]


def next_step(game: Game) -> AlarmStep | None:
    return next((step for step in game.ruleset.one(Heists).steps if step.at > game.delve.alarm), None)


def loudness(game: Game, noise: int) -> int:
    """How far this much noise would move the alarm."""
    if not noise or not master_stands(game):
        return 0
    return min(clock(game).left, noise + stage_here(game).echo)


def trouble(game: Game, noise: int) -> tuple[Trouble, ...]:
    rise = loudness(game, noise)
    return (Trouble("alarm", str(rise)),) if rise else ()


def make_noise(ref: Referee, game: Game, noise: int) -> None:
    _raise(ref, game, loudness(game, noise))


def calm(ref: Referee, game: Game, segments: int) -> None:
    delve = game.delve
    if (alarm := max(0, delve.alarm - segments)) < delve.alarm:
        game.change_delve(alarm=alarm, answered=min(alarm, delve.answered))
        ref.note("alarm.fell", filled=alarm, segments=clock(game).segments)


def come_back(ref: Referee, game: Game) -> None:
    """Time settles the place, and then the hero's old tracks are found."""
    heists = game.ruleset.one(Heists)
    delve, days = game.delve, max(0, game.hero.day - game.delve.day)
    settled = max(0, delve.alarm - days // heists.days_to_settle)
    change = min(heists.segments, settled + heists.return_noise) - delve.alarm
    game.change_delve(answered=min(settled, delve.answered))
    ref.tell("alarm.expected")
    calm(ref, game, -change)
    _raise(ref, game, max(0, change))


def send_patrol(ref: Referee, game: Game) -> bool:
    """The first that is owed, if any is."""
    step = next((step for step in steps_reached(game) if step.patrol and step.at > game.delve.answered), None)
    if step:
        game.change_delve(answered=step.at)
        foes = pick_wanderers(ref, game)
        meet(ref, game, foes, Terms(game.say("alarm.patrol"), game.say(phrase("alarm.found", foes=foes))))
    return step is not None


def _raise(ref: Referee, game: Game, rise: int) -> None:
    if not rise:
        return
    before = game.delve.alarm
    game.change_delve(alarm=before + rise)
    ref.note("alarm.rose", rise=rise, filled=before + rise, segments=clock(game).segments)
    for step in steps_reached(game):
        if step.at > before:
            ref.tell("alarm.step", step=step.says, at=step.at)
