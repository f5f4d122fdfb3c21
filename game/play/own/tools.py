"""The forms of the toolbar. They share one HTML form with the writing box, so that no tool loses its text."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from game.campaigns.store import LoadedCampaign
from game.journal import lookup
from game.journal.forms import MAX_QUESTION, LineField, TextField
from game.journal.models import MAX_TEXT
from game.play.forms import named, offer
from rules.campaign import fog
from rules.campaign.own_story import MOST_LATELY
from rules.campaign.things import LONGEST_REF, MOST_BOXES, MOST_REGARD, Person
from rules.combat.monsters import MOST_FOES, MOST_VITALITY, Monster
from rules.combat.traps import Trap
from rules.hero import pools
from rules.hero.classes import Ability
from rules.odds import Odds
from rules.story.cast.words import regard
from rules.story.oracle.questions import YES_FROM
from rules.story.own import clocks, gains, gamebook, places, vows
from rules.story.own.fields import LONGEST_LINE, LONGEST_NAME
from rules.treasure.tables import FIRST_TABLE, starting_tables
from rules.world.hexes import code, distance

_DIFFICULTIES = range(pools.EASIEST, pools.HARDEST + 1)
_PERIODS = [(0, "When I say"), (1, "Daily"), (3, "Every third day"), (7, "Weekly"), (30, "Monthly")]


def _words(label: str, example: str = "", limit: int = LONGEST_NAME, *, required: bool = False) -> LineField:
    widget = forms.TextInput({"placeholder": example})
    return LineField(f"“{label}”", limit, label=label, required=required, widget=widget)


def _somebody(label: str, sort: str, example: str = "") -> LineField:
    field = _words(label, example)
    field.widget.attrs["data-completes"] = sort
    return field


def _note(label: str) -> TextField:
    """It goes in the notes, so undo leaves it alone."""
    return TextField("A note", MAX_TEXT, label=label, required=False, widget=forms.Textarea)


def _number(label: str, least: int, most: int, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, initial=initial, required=False)


def _one_of(label: str, choices: list[tuple[int, str]], initial: int | None = None) -> forms.IntegerField:
    """The rules judge the number, so one that is not listed is still accepted."""
    return forms.IntegerField(
        label=label, widget=forms.Select(choices=choices), initial=initial, required=False
    )


def _choice(label: str, *choices: tuple[str, str], initial: str | None = None) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False)


class Tool(forms.Form):
    # The id of its move.
    key: ClassVar[str]
    title: ClassVar[str]
    # Each button's label, by the field of the move that it sets, if any.
    buttons: ClassVar[dict[str, str]]
    hint = ""
    use_required_attribute = False

    def __init__(self, data: QueryDict | None, loaded: LoadedCampaign, **initial: str) -> None:
        super().__init__(data, prefix=self.prefix if self.prefix is not None else self.key, initial=initial)
        self.loaded, self.game = loaded, loaded.game
        self.prepare()

    def prepare(self) -> None:
        """Fits the fields to the game."""

    def move_fields(self) -> dict[str, Any]:
        """What is blank takes the rules' default."""
        given = self.cleaned_data.items()
        return {name: value for name, value in given if name != "note" and value not in (None, "")}

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    def offer_places(self, name: str) -> None:
        """The hero's hex, any that the page was opened for, and the known sites, nearest first."""
        game, here = self.game, self.game.campaign.hex
        if game.mapless:
            return self.drop(name)
        known = sorted((s.hex for s in game.sites if fog.knows(game, s.hex)), key=lambda s: distance(here, s))
        asked = self.initial.get(name, "")
        wanted = [spot for spot in game.world.terrain if str(spot) == asked] if asked else []
        spots = dict.fromkeys([here, *(spot for spot in wanted if fog.knows(game, spot)), *known])
        widget = self.fields[name].widget
        widget.choices = widget.choices + [
            (spot, f"{game.name_of(spot)}{' (here)' if spot == here else ''}") for spot in spots
        ]
        return None


class Frame(Tool):
    key, title, buttons = "frame", "Frame a scene", {"": "Begin the scene"}
    hint = "The tension decides whether it begins as you expect."

    name = _words("Title", "The gate after dark")
    expected = _words("What do you expect?", "the porter lets us in", LONGEST_LINE)
    quest = _choice("For the sake of", ("", "Nothing in particular"))

    def prepare(self) -> None:
        game = self.game
        offer(self, quest=[(quest.ref, game.named(quest.name)) for quest in game.campaign.quests])
        self.initial.setdefault("quest", next((vow.ref for vow in vows.vows(game)), ""))

    def move_fields(self) -> dict[str, Any]:
        fields = super().move_fields()
        cast = lookup.lately_linked(self.loaded.campaign)[-MOST_LATELY:]
        return {"title": fields.pop("name", ""), **fields, "cast": cast}


class Ask(Tool):
    """Not a move."""

    key, title, buttons = "ask", "Ask the oracle", {"": "Ask"}

    question = _words("A yes or no question", "Is the gate barred?", MAX_QUESTION)
    likelihood = _choice("A yes is", *((each, each.capitalize()) for each in YES_FROM), initial="even")


class FreeTest(Tool):
    key, title, buttons, prefix = "free-test", "A test", {"": "Roll"}, ""

    purpose = _words("What are you trying?", "Get her to say where she found it", LONGEST_LINE)
    ability = _choice("Ability")
    difficulty = _one_of("Difficulty", [(each, f"{each}+") for each in _DIFFICULTIES], 4)

    def prepare(self) -> None:
        hero, abilities = self.game.hero, named(self.game.ruleset[Ability])
        chances = {"": [pools.fate_pool(hero, needed).chance for needed in _DIFFICULTIES]} | {
            key: [pools.pool_for(hero, pools.Test(key, needed)).chance for needed in _DIFFICULTIES]
            for key, _ in abilities
        }
        # For each ability, at each difficulty.
        self.odds = {key: [Odds(chance).text for chance in row] for key, row in chances.items()}
        usual = _DIFFICULTIES.index(4)
        labels = [("", "Fate roll"), *abilities]
        offer(self, ability=[(key, f"{name} · {self.odds[key][usual]} at 4+") for key, name in labels])


class QuickFight(Tool):
    key, title, buttons = "quick-fight", "A foe of your own", {"": "Face them"}
    hint = "Left blank, difficulty is 4 and Vitality 3, or what that person last fought with."

    name = _somebody("Foe, or one of your people", "person", "Prior Anselm, or a cellar rat")
    difficulty = _number("Difficulty", pools.EASIEST, pools.HARDEST)
    vitality = _number("Vitality", 1, MOST_VITALITY)
    number = _number("How many", 1, MOST_FOES, 1)

    def move_fields(self) -> dict[str, Any]:
        return super().move_fields() | {"who": lookup.find(self.loaded, self.cleaned_data["name"], "person")}


class BookFight(Tool):
    key, title, buttons, prefix = "rule-fight", "A monster from the book", {"": "Meet them"}, ""

    foe = forms.ChoiceField(label="Monster", initial="goblin")
    number = _number("Number", 1, MOST_FOES, 1)
    leader = _choice("Led by", ("", "Nobody"))

    def prepare(self) -> None:
        monsters = named(self.game.ruleset[Monster])
        offer(self, foe=monsters, leader=monsters)

    def move_fields(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {"foes": [*filter(None, [data["leader"]]), *[data["foe"]] * (data["number"] or 1)]}


class BookTrap(Tool):
    key, title, buttons, prefix = "rule-trap", "A trap", {"": "Walk on"}, ""

    trap = forms.ChoiceField()

    def prepare(self) -> None:
        offer(self, trap=named(self.game.ruleset[Trap]))


class GainOrLose(Tool):
    key, title, buttons = "gain-or-lose", "Gain or lose", {"": "Gain", "lose": "Lose"}

    what = _choice(
        "What",
        *(("item", "An item"), ("gold", "Gold"), ("xp", "Experience"), ("vitality", "Vitality")),
        *(("will", "Will"), ("fate", "Fate"), ("codeword", "A codeword"), ("days", "Days")),
    )
    amount = _number("How much", 1, gains.MOST_AT_ONCE, 1)
    words = _words("Its name, or the reason", "my sister's tuning fork")

    def prepare(self) -> None:
        self.hint = f"An item can be any words. Losing {self.game.hero.vitality} Vitality would kill you."


class BookTreasure(Tool):
    key, title, buttons, prefix = "rule-treasure", "Roll for treasure", {"": "Open it"}, ""

    table = forms.ChoiceField(initial=FIRST_TABLE)
    rolls = _number("Rolls", 1, 20, 1)

    def prepare(self) -> None:
        offer(self, table=[(table.id, table.name) for table in starting_tables(self.game.ruleset)])


class Swear(Tool):
    key, title, buttons = "swear", "Swear a quest", {"": "Swear it"}

    name = _words("What do you swear to do?", "Find Maren", required=True)
    boxes = _number("Progress boxes", 1, MOST_BOXES, vows.USUAL_BOXES)
    goal = _one_of("Where", [(0, "Nowhere yet")])
    days = _number("Within how many days", 1, vows.MOST_DAYS)
    gold = _number("Reward in gold", 0, vows.MOST_GOLD)
    xp = _number("Reward in XP", 0, vows.MOST_XP)
    final = forms.BooleanField(label="Fulfilling it ends the story", required=False, initial=True)
    note = _note("A note")

    def prepare(self) -> None:
        self.offer_places("goal")
        if self.game.campaign.rules.ironman:
            self.drop("gold", "xp")
        if not vows.needs_ending(self.game):
            self.drop("final")

    def move_fields(self) -> dict[str, Any]:
        fields = super().move_fields()
        return {"title": fields.pop("name"), **fields}


class Amend(Swear):
    key, title, buttons = "amend", "A quest's terms", {"": "Save"}

    quest = forms.CharField(max_length=LONGEST_REF, widget=forms.HiddenInput)

    def prepare(self) -> None:
        game, wanted = self.game, self["quest"].value()
        vow = next((vow for vow in vows.vows(game) if vow.ref == wanted), None)
        if vow:
            days = max(1, vow.deadline - game.hero.day) if vow.deadline else None
            terms = {"goal": str(vow.goal), "days": days, "gold": vow.gold or None, "xp": vow.xp or None}
            self.initial = {**self.initial, **terms, "final": vow.final}
            self.hint = f"For “{game.named(vow.name)}”."
        final = self.fields["final"]
        super().prepare()
        self.drop("name", "boxes", "note")
        if vow and vow.final:
            self.fields["final"] = final

    def move_fields(self) -> dict[str, Any]:
        return Tool.move_fields(self)


class AddPerson(Tool):
    key, title, buttons = "person", "A person", {"": "Add them", "invent": "Invent the rest"}

    who = forms.CharField(max_length=LONGEST_REF, required=False, widget=forms.HiddenInput)
    name = _words("Name", "Prior Anselm")
    trade = _words("Trade", "prior")
    want = _words("Wants", "the bell kept silent", LONGEST_LINE)
    regard = _one_of("Regard", [])
    home = _one_of("Found at", [])
    faction = _somebody("One of", "faction")
    note = _note("A note")

    def prepare(self) -> None:
        degrees = range(-MOST_REGARD, MOST_REGARD + 1)
        self.fields["regard"].widget.choices = [
            ("", "Unsaid"),
            *((each, regard(Person("anybody", "Anybody", regard=each))) for each in degrees),
        ]
        self.fields["home"].widget.choices = [("", "Unsaid")]
        self.offer_places("home")
        if self["who"].value():
            self.drop("name")
            vars(self).update(title="Say more of them", buttons={"": "Save", "invent": "Invent the rest"})
            self.hint = "What you leave blank stays as it is."
        else:
            self.initial.setdefault("home", str(self.game.campaign.hex))

    def clean_faction(self) -> str:
        name = self.cleaned_data["faction"]
        found = lookup.find(self.loaded, name, "faction")
        if name and not found:
            raise forms.ValidationError(f"There is no faction called “{name}” yet.")
        return found


class AddPlace(Tool):
    key, title, buttons = "place", "A place", {"": "Put it there", "invent": "Invent the rest"}

    name = _words("Name", "Saint Orrin's")
    kind = _choice("It is", ("landmark", "A landmark"), ("village", "A village"), ("dungeon", "A dungeon"))
    where = _choice(
        "Where",
        ("rumour", f"Somewhere {places.NEAREST_RUMOUR} to {places.FURTHEST_RUMOUR} hexes away"),
        ("hex", "In this hex:"),
        ("story", "Off the map"),
    )
    hex = _words("Hex", limit=4)
    note = _note("What you find there")

    def prepare(self) -> None:
        self.initial.setdefault("hex", code(self.game.campaign.hex))
        if self.game.mapless:
            self.drop("kind", "where", "hex")

    def clean_hex(self) -> int:
        typed = self.cleaned_data["hex"] or "0"
        if not (typed.isascii() and typed.isdecimal()):
            raise forms.ValidationError("A hex is four digits, such as 0306.")
        return int(typed)


class AddFaction(Tool):
    key, title, buttons = "faction", "A faction", {"": "Add it", "invent": "Invent the rest"}

    name = _words("Name", "The Silent Order")
    want = _words("Wants", "to move Maren away", LONGEST_LINE)
    segments = _one_of("Its clock", [(0, "None"), *((n, f"{n} segments") for n in (4, 6, 8, 12))], 4)
    every = _one_of("Ticks", _PERIODS, 7)
    note = _note("A note")


class AddClock(Tool):
    key, title, buttons = "clock", "A clock", {"": "Start it"}

    name = _words("Name", "The abbot returns", required=True)
    segments = _number("Segments", 2, clocks.MOST_SEGMENTS, 4)
    every = _one_of("Ticks", _PERIODS, 0)
    outcome = _words("When it is full", "the crypt is sealed", LONGEST_LINE)

    def move_fields(self) -> dict[str, Any]:
        fields = super().move_fields()
        return {"title": fields.pop("name"), **fields}


class TurnTo(Tool):
    key, title, buttons = "turn-to", "Turn to a section", {"": "Turn"}

    section = _words("Turn to", "47", gamebook.LONGEST_SECTION, required=True)


# Each tab's icon and tools. The first tool is open, and the rest are folded beneath it.
TABS: dict[str, tuple[str, tuple[type[Tool], ...]]] = {
    "Ask": ("message-circle-question-mark", (Ask,)),
    "Test": ("dices", (FreeTest,)),
    "Fight": ("swords", (QuickFight, BookFight, BookTrap)),
    "Gain or lose": ("hand-coins", (GainOrLose, BookTreasure)),
    "Spark": ("lightbulb", ()),
    "Add": ("plus", (Swear, AddPerson, AddPlace, AddFaction, AddClock)),
}
_EVERY: list[type[Tool]] = [Frame, TurnTo, Amend, *(tool for _, tools in TABS.values() for tool in tools)]
TOOLS = {tool.key: tool for tool in _EVERY}
