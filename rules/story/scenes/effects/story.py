"""What an outcome tells, what it leaves for later scenes, and where it leads."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from rules.campaign.activity import Verdict
from rules.campaign.game import Game
from rules.campaign.things import JobKind
from rules.engine.referee import Referee
from rules.engine.words import slug
from rules.story import clocks
from rules.story.quests import log, notices, progress
from rules.story.scenes import counts
from rules.story.scenes.counts import ClockId
from rules.story.scenes.outcome import Effect, Link, Prospect, Setting, links


class Tell(Effect):
    """For the stage, in the second person."""

    when = "always"
    text: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.text and ref.attended:
            ref.tell("scene.outcome", words=at.words(game, self.text), **at.subjects(game))


class Remember(Effect):
    codeword: str = ""
    forget: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.hero.codewords = (game.hero.codewords | {self.codeword}) - {self.forget, ""}

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.lingers |= bool(self.codeword)

    def provides(self) -> Iterable[Link]:
        return links("codeword", "codeword", [self.codeword])

    def relies_on(self) -> Iterable[Link]:
        return links("forget", "codeword", [self.forget])


class StartClock(Effect):
    starts: ClockId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        counts.start_clock(ref, game, self.starts)


class Tally(Effect):
    """Adds to each of these tallies or clocks."""

    tally: Mapping[str, int] = {}

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        for name, change in self.tally.items():
            counts.add(ref, game, name, change)

    def provides(self) -> Iterable[Link]:
        return links("tally", "tally or clock", self.tally)


class StopClock(Effect):
    stops: ClockId

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        clocks.stop(ref, game, self.stops)


class OfferJob(Effect):
    """A side quest of this kind, from the scene's person."""

    quest: JobKind

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if not ref.attended:
            return
        job = notices.make_quest(game, self.quest, f"{self.quest}-{game.campaign.turn}", at.person)
        if job and not progress.refusal(game, job):
            progress.accept(ref, game, job)
        else:
            ref.note("scene.no-job")

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("work")


class OpenThread(Effect):
    opens: Annotated[str, Field(min_length=1, max_length=80)]
    # No successor can take it up.
    personal: bool = False

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        log.begin_thread(ref, game, thread_id(self.opens), at.words(game, self.opens), personal=self.personal)

    def provides(self) -> Iterable[Link]:
        return [Link("opens", "thread", self.opens)]


class CloseThread(Effect):
    closes: str

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        log.close(ref, game, thread_id(self.closes))

    def relies_on(self) -> Iterable[Link]:
        return [Link("closes", "thread", self.closes)]


class Chronicle(Effect):
    """In the past tense, with no subject, and clear without the scene."""

    when = "always"
    line: str = ""

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        if self.line and ref.attended:
            words = at.words(game, self.line)
            ref.chronicle("scene.line", words=words, place=game.place_name, **at.subjects(game))


class GoTo(Effect):
    """The first of these scenes whose needs are met or, with `shuffle`, any of them."""

    when = "later"
    goto: tuple[str, ...] = ()
    shuffle: bool = False

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        at.go_on(ref, game, self.goto, shuffle=self.shuffle)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.goes_on = bool(self.goto)

    def follows(self, verdict: Verdict) -> bool:
        return verdict.end in ("won", "bribed")

    def relies_on(self) -> Iterable[Link]:
        return links("goto", "scene", self.goto)


class Conclude(Effect):
    """The story's last words, shown with the score. In a short game, they win it."""

    the_end: Annotated[str, Field(min_length=1, max_length=2000)]

    def apply(self, ref: Referee, game: Game, at: Setting) -> None:
        game.campaign.last_words = at.words(game, self.the_end)

    def foresee(self, game: Game, prospect: Prospect) -> None:
        prospect.win("victory")


def thread_id(title: str) -> str:
    """From the title as its module wrote it, which no renaming changes."""
    return slug(title)
