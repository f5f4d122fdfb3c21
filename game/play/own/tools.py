"""The forms of the toolbar, and the tabs that they are under."""

from typing import Any

from django import forms

from game.journal import lookup
from game.journal.forms import MAX_QUESTION
from game.play.forms import named, offer
from game.play.own.tool import (
    Tool,
    choice_field,
    note_field,
    number_field,
    one_of_field,
    somebody_field,
    words_field,
)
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
from rules.story.own.fields import LONGEST_LINE
from rules.text.spelling import links_in
from rules.treasure.tables import FIRST_TABLE, starting_tables
from rules.world.hexes import code

_DIFFICULTIES = range(pools.EASIEST, pools.HARDEST + 1)
_PERIODS = [(0, "When I say"), (1, "Daily"), (3, "Every third day"), (7, "Weekly"), (30, "Monthly")]


class Frame(Tool):
    key, title, buttons = "frame", "Frame a scene", {"": "Begin the scene"}
    name_is = "title"
    hint = "The tension decides whether it begins as you expect."

    name = words_field("Title", "The gate after dark")
    expected = words_field("What do you expect?", "the porter lets us in", LONGEST_LINE)
    quest = choice_field("For the sake of", ("", "Nothing in particular"))

    def prepare(self) -> None:
        game = self.game
        self.fields["expected"].widget.attrs["data-links"] = ""
        offer(self, quest=[(quest.ref, game.named(quest.name)) for quest in game.campaign.quests])
        self.initial.setdefault("quest", next((vow.ref for vow in vows.vows(game)), ""))

    def move_fields(self) -> dict[str, Any]:
        typed = " ".join(self.cleaned_data[name] for name in ("name", "expected"))
        linked = filter(None, (lookup.find(self.loaded, name) for _, name in links_in(typed)))
        cast = list(dict.fromkeys([*lookup.lately_linked(self.loaded.campaign), *linked]))[-MOST_LATELY:]
        return super().move_fields() | {"cast": cast}


class Ask(Tool):
    """Not a move."""

    key, title, buttons = "ask", "Ask the oracle", {"": "Ask"}

    question = words_field("A yes or no question", "Is the gate barred?", MAX_QUESTION)
    likelihood = choice_field("A yes is", *((each, each.capitalize()) for each in YES_FROM), initial="even")


class RollTest(Tool):
    key, title, buttons, prefix = "free-test", "A test", {"": "Roll"}, ""

    purpose = words_field("What are you trying?", "Get her to say where she found it", LONGEST_LINE)
    ability = choice_field("Ability")
    difficulty = one_of_field("Difficulty", [(each, f"{each}+") for each in _DIFFICULTIES], 4)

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

    name = somebody_field("Foe, or one of your people", "person", "Prior Anselm, or a cellar rat")
    difficulty = number_field("Difficulty", pools.EASIEST, pools.HARDEST)
    vitality = number_field("Vitality", 1, MOST_VITALITY)
    number = number_field("How many", 1, MOST_FOES, 1)

    def move_fields(self) -> dict[str, Any]:
        return super().move_fields() | {"who": lookup.find(self.loaded, self.cleaned_data["name"], "person")}


class BookFight(Tool):
    key, title, buttons, prefix = "rule-fight", "A monster from the book", {"": "Meet them"}, ""

    foe = forms.ChoiceField(label="Monster", initial="goblin")
    number = number_field("Number", 1, MOST_FOES, 1)
    leader = choice_field("Led by", ("", "Nobody"))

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

    what = choice_field(
        "What",
        *(("item", "An item"), ("gold", "Gold"), ("xp", "Experience"), ("vitality", "Vitality")),
        *(("will", "Will"), ("fate", "Fate"), ("codeword", "A codeword"), ("days", "Days")),
    )
    amount = number_field("How much", 1, gains.MOST_AT_ONCE, 1)
    words = words_field("Its name, or the reason", "my sister's tuning fork")

    def prepare(self) -> None:
        self.hint = f"An item can be any words. Losing {self.game.hero.vitality} Vitality would kill you."


class BookTreasure(Tool):
    key, title, buttons, prefix = "rule-treasure", "Roll for treasure", {"": "Open it"}, ""

    table = forms.ChoiceField(initial=FIRST_TABLE)
    rolls = number_field("Rolls", 1, 20, 1)

    def prepare(self) -> None:
        offer(self, table=[(table.id, table.name) for table in starting_tables(self.game.ruleset)])


class Swear(Tool):
    key, title, buttons = "swear", "Swear a quest", {"": "Swear it"}
    name_is = "title"

    name = words_field("What do you swear to do?", "Find Maren", required=True)
    boxes = number_field("Progress boxes", 1, MOST_BOXES, vows.USUAL_BOXES)
    goal = one_of_field("Where", [(0, "Nowhere yet")])
    days = number_field("Within how many days", 1, vows.MOST_DAYS)
    gold = number_field("Reward in gold", 0, vows.MOST_GOLD)
    xp = number_field("Reward in XP", 0, vows.MOST_XP)
    final = forms.BooleanField(label="Fulfilling it ends the story", required=False, initial=True)
    note = note_field("A note")

    def prepare(self) -> None:
        self.offer_places("goal")
        if self.game.campaign.rules.ironman:
            self.drop("gold", "xp")
        if not vows.needs_ending(self.game):
            self.drop("final")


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


class AddPerson(Tool):
    key, title, buttons = "person", "A person", {"": "Add them", "invent": "Invent the rest"}

    who = forms.CharField(max_length=LONGEST_REF, required=False, widget=forms.HiddenInput)
    name = words_field("Name", "Prior Anselm")
    trade = words_field("Trade", "prior")
    want = words_field("Wants", "the bell kept silent", LONGEST_LINE)
    regard = one_of_field("Regard", [])
    home = one_of_field("Found at", [])
    faction = somebody_field("One of", "faction")
    note = note_field("A note")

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

    name = words_field("Name", "Saint Orrin's")
    kind = choice_field(
        "It is", ("landmark", "A landmark"), ("village", "A village"), ("dungeon", "A dungeon")
    )
    where = choice_field(
        "Where",
        ("rumour", f"Somewhere {places.NEAREST_RUMOUR} to {places.FURTHEST_RUMOUR} hexes away"),
        ("hex", "In this hex:"),
        ("story", "Off the map"),
    )
    hex = words_field("Hex", limit=4)
    note = note_field("What you find there")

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

    name = words_field("Name", "The Silent Order")
    want = words_field("Wants", "to move Maren away", LONGEST_LINE)
    segments = one_of_field("Its clock", [(0, "None"), *((n, f"{n} segments") for n in (4, 6, 8, 12))], 4)
    every = one_of_field("Ticks", _PERIODS, 7)
    note = note_field("A note")


class AddClock(Tool):
    key, title, buttons = "clock", "A clock", {"": "Start it"}
    name_is = "title"

    name = words_field("Name", "The abbot returns", required=True)
    segments = number_field("Segments", 2, clocks.MOST_SEGMENTS, 4)
    every = one_of_field("Ticks", _PERIODS, 0)
    outcome = words_field("When it is full", "the crypt is sealed", LONGEST_LINE)


class TurnTo(Tool):
    key, title, buttons = "turn-to", "Turn to a section", {"": "Turn"}

    section = words_field("Turn to", "47", gamebook.LONGEST_SECTION, required=True)


# Each tab's icon and tools. The first tool is open, and the rest are folded beneath it.
TABS: dict[str, tuple[str, tuple[type[Tool], ...]]] = {
    "Ask": ("message-circle-question-mark", (Ask,)),
    "Test": ("dices", (RollTest,)),
    "Fight": ("swords", (QuickFight, BookFight, BookTrap)),
    "Gain or lose": ("hand-coins", (GainOrLose, BookTreasure)),
    "Spark": ("lightbulb", ()),
    "Add": ("plus", (Swear, AddPerson, AddPlace, AddFaction, AddClock)),
}
_EVERY: list[type[Tool]] = [Frame, TurnTo, Amend, *(tool for _, tools in TABS.values() for tool in tools)]
TOOLS = {tool.key: tool for tool in _EVERY}
