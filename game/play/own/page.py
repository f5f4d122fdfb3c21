"""What the play screen shows of the player's own story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from game.campaigns import store
from game.campaigns.store import LoadedCampaign
from game.drawing.emblems import emblem
from game.drawing.portraits import face_in
from game.journal.models import STORY, TOOLS, Entry, Kind
from game.journal.wording import writing_html
from game.play.own import tools
from rules.campaign.game import Game
from rules.campaign.things import Clock, Person, Quest
from rules.engine.events import Roll, load_events
from rules.engine.moves import FormMove
from rules.story.cast import roster
from rules.story.cast.words import regard
from rules.story.oracle.sparks import spark_tables
from rules.story.own import clocks, people, scenes
from rules.text.grammar import count
from rules.text.mentions import ref_of, sentence
from rules.text.spelling import spelt
from rules.world.hexes import place_ref

# The rest of a very long scene is in the journal.
MOST_ENTRIES = 60
MOST_PRESENT = 8
_LAST_ROLLS = 2
# The heading says these.
_OPENINGS = ("own-scene.framed", "own-scene.on-the-road")
# The fight's own line follows, and says as much.
_UNSAID = ("own-foe.met", "ruling.fight")
_REPEATED = ("free-test.", "fight.beaten")


@dataclass
class PageEntry:
    """The player's writing, or a result that has landed in it."""

    entry: Entry
    writing: SafeString | None = None
    # Words, each with the reference of what it names, if anything. What was asked comes before a line break.
    pieces: Sequence[tuple[str, str]] = ()
    rolls: Sequence[Roll] = ()
    notes: list[str] = field(default_factory=list)
    # Filled, and in all.
    boxes: tuple[int, int] | None = None


class Listed(NamedTuple):
    """A person, quest or clock, with a line about it."""

    thing: Person | Quest | Clock
    name: str
    line: str
    picture: str = ""


def story_context(loaded: LoadedCampaign, legal: dict[str, FormMove], writing: bool) -> dict[str, Any]:
    """`writing` is whether the stage is the writing page."""
    game, campaign = loaded.game, loaded.campaign
    notes = reverse("notes", args=[campaign.pk])
    context: dict[str, Any] = {
        "writing": writing,
        "mapless": game.mapless,
        "notes_url": notes,
        "story": game.campaign.own,
        "own_quests": quests(game, [q for q in game.campaign.quests if q.kind == "vow" or q.progress]),
        "own_clocks": ticking(game, every=writing),
        "past": "" if game.generation else game.campaign.own.past,
        "place_note": "",
        "present": [],
    }
    if writing:
        entries, scene = _entries(loaded), scenes.framed(game)
        return context | {
            **toolbar(loaded, legal),
            "scene": scene,
            "scene_quest": next(
                (q for q in game.campaign.quests if scene and q.ref == ref_of(scene.quest)), None
            ),
            "scene_emblem": emblem(game.site if game.site and not game.mapless else "site/landmark"),
            "passages": list(_passages(game, entries, notes)),
            "present": _present(loaded, entries),
            "tensions": scenes.TENSIONS,
        }
    if not game.stack:
        note = campaign.notes.filter(ref=place_ref(game.campaign.hex)).exclude(text="").first()
        context["place_note"] = writing_html(note.text, note.mentions, game.names, notes) if note else ""
        context["present"] = [_person(game, each) for each in people.residents(game, game.campaign.hex)]
    return context


def toolbar(loaded: LoadedCampaign, legal: dict[str, FormMove]) -> dict[str, Any]:
    usable = {key: tool(None, loaded) for key, tool in tools.TOOLS.items() if key in legal or key == "ask"}
    return {"tools": usable, "tabs": tools.TABS, "sparks": spark_tables(), "faulty": None, "typed": ""}


def quests(game: Game, listed: Sequence[Quest]) -> list[Listed]:
    return [Listed(quest, game.named(quest.name), " · ".join(_terms(game, quest))) for quest in listed]


def ticking(game: Game, every: bool) -> list[Listed]:
    """The player's clocks, or with `every`, the game's too."""
    shown = (clock for clock in game.campaign.clocks if every or clocks.is_own(clock))
    return [Listed(clock, game.named(clock.name), _ticks(game, clock)) for clock in shown]


def _terms(game: Game, quest: Quest) -> Iterator[str]:
    if quest.kind != "vow":
        return
    if quest.goal:
        yield "You are there" if quest.goal == game.campaign.hex else f"At {game.name_of(quest.goal)}"
    if quest.deadline:
        yield f"{count(quest.deadline - game.hero.day, 'day')} left"
    if not game.campaign.rules.ironman:
        yield from (f"{amount} {unit}" for amount, unit in ((quest.gold, "gold"), (quest.xp, "XP")) if amount)
    if quest.final:
        yield "Ends your story"


def _ticks(game: Game, clock: Clock) -> str:
    due = f"ticks in {count(clock.day + clock.every - game.hero.day, 'day')}" if clock.every else ""
    return sentence(" · ".join(filter(None, (game.named(clock.outcome), due))))


def _entries(loaded: LoadedCampaign) -> list[Entry]:
    """Of the dice that no line followed, such as a fight's rounds, only the last move's."""
    game, scene = loaded.game, scenes.framed(loaded.game)
    rows = loaded.campaign.entries.filter(hidden=False, turn__gte=scene.since if scene else 0)
    told = rows.filter(kind__in=STORY + TOOLS).reverse()[:MOST_ENTRIES]
    details = rows.filter(kind=Kind.DETAIL, turn=game.campaign.turn - 1)
    return sorted([*told, *details], key=lambda entry: (entry.turn, entry.rank))


def _passages(game: Game, entries: Sequence[Entry], notes: str) -> Iterator[PageEntry]:
    for entry in entries:
        if entry.kind == Kind.WRITING:
            yield PageEntry(entry, writing_html(entry.text, entry.mentions, game.names, notes))
        elif entry.code not in _UNSAID and not (entry.code in _OPENINGS and scenes.framed(game)):
            events, facts = load_events(entry.events), entry.facts or {}
            parts = entry.mentions or [entry.text]
            pieces = [(p, "") if isinstance(p, str) else (spelt([p], game.names), p[0]) for p in parts]
            told = (e for e in events if not e.roll and not e.code.startswith(_REPEATED))
            size = facts.get("boxes") or facts.get("segments")
            yield PageEntry(
                entry,
                pieces=pieces,
                rolls=[event.roll for event in events if event.roll][-_LAST_ROLLS:],
                notes=[game.named(event.text) for event in told][-_LAST_ROLLS:],
                boxes=_boxes(facts.get("filled"), size),
            )


def _boxes(filled: object, size: object) -> tuple[int, int] | None:
    """An imported entry's facts can be anything."""
    if isinstance(filled, int) and isinstance(size, int) and size <= clocks.MOST_SEGMENTS:
        return filled, size
    return None


def _present(loaded: LoadedCampaign, entries: Sequence[Entry]) -> list[Listed]:
    """Those who live here, and those whom the scene has named."""
    game = loaded.game
    named = (ref for entry in entries for ref in entry.about or () if ref.startswith("person/"))
    townsfolk = (person.ref for person in roster.townsfolk_here(game))
    refs = list(dict.fromkeys([*townsfolk, *game.here.people, *named]))[-2 * MOST_PRESENT :]
    found = {str(thing.ref): thing for thing in store.things_among(loaded.campaign, refs)}
    persons = (each for ref in refs if isinstance(each := found.get(ref), Person))
    return [_person(game, each) for each in persons][-MOST_PRESENT:]


def _person(game: Game, person: Person) -> Listed:
    feeling = regard(person).lower() if person.regard else ""
    facts = (person.trade, feeling, f"wants {person.want}" if person.want else "")
    line = sentence(" · ".join(filter(None, facts)))
    return Listed(person, game.named(person.name), line, face_in(game, person))
