"""The journal's rows. Only the index refers to others, so the rest can be copied out and in as they stand."""

from secrets import token_urlsafe
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from game.campaigns.models import Campaign
from rules.campaign.things import LONGEST_REF
from rules.text.mentions import refs_in, renamed, to_json

MAX_TEXT = 20_000
MAX_NAME = 200


class Kind(models.TextChoices):
    # A sentence of the chronicle, with the dice and notes that led up to it in its move.
    LINE = "line"
    # Dice and notes that no sentence followed in their move, such as a round. They belong to the next line.
    DETAIL = "detail"
    # Somebody met, or a quest or a clock changed. The text is its name, and the code says what happened.
    TAG = "tag"
    # The player's own Markdown.
    WRITING = "writing"
    # What a tool said. The text is what was asked, a line break, and the answer.
    ORACLE = "oracle"
    TABLE = "table"
    DICE = "dice"
    # A chapter begins here, because the player said so. The text is its title, if they gave it one.
    CHAPTER = "chapter"


# Plain strings, which are much quicker than choices to compare and to put in a query.
STORY = ("line", "writing")
TOOLS = ("oracle", "table", "dice")


class Entry(models.Model):
    """One thing in the timeline. They are read in the order of turn and rank."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    # The move that wrote it, or for what the player adds, the move that it follows.
    turn = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    day = models.PositiveIntegerField()
    hex = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=13, choices=Kind)
    # Out of the story: a line hidden, or writing deleted. It can be put back.
    hidden = models.BooleanField(default=False)
    # The book tells it, whatever it weighs.
    starred = models.BooleanField(default=False, db_default=False)
    text = models.TextField(blank=True)
    # The text again, with its mentions (`rules.text.spelling.Parts`), or null if it has none.
    mentions = models.JSONField(null=True, blank=True)
    # The code, values and references of the event that it tells, or the references of its links.
    code = models.TextField(blank=True, default="")
    facts = models.JSONField(null=True, blank=True)
    about = models.JSONField(null=True, blank=True)
    # The texts that it has had before, oldest first, or null if it has never been changed.
    earlier = models.JSONField(null=True, blank=True)
    # `rules.engine.events.Event`s, as JSON.
    events = models.TextField(blank=True)

    class Meta:
        ordering = ["turn", "rank", "id"]
        indexes = [models.Index(fields=["campaign", "turn", "rank"], name="timeline")]

    def __str__(self) -> str:
        return self.text

    def save(self, **options: Any) -> None:
        """Moves write in bulk, so this is the player's doing, and its chapter must be searched afresh."""
        super().save(**options)
        around = Chapter.objects.filter(turn__lte=self.turn, end_turn__gte=self.turn)
        around.filter(campaign_id=self.campaign_id).update(words="", lines="")

    def get_absolute_url(self) -> str:
        return f"{reverse('journal', args=[self.campaign_id])}?at={self.turn}.{self.rank}#entry-{self.pk}"

    def set_text(self, text: str) -> None:
        """The game's own words, which are kept under its own names, and with their mentions."""
        saved = to_json(text)
        self.text, self.mentions = str(renamed(text, {})), None if isinstance(saved, str) else saved
        self.about = list(dict.fromkeys(refs_in(text))) or None


class Reference(models.Model):
    """An entry of the story concerns this person, place, quest or clock. It is derived from the entry."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="references", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="references")
    ref = models.CharField(max_length=LONGEST_REF)

    class Meta:
        indexes = [models.Index(fields=["campaign", "ref", "entry"], name="history")]

    def __str__(self) -> str:
        return f"{self.ref} in entry {self.entry_id}"


class Chapter(models.Model):
    """Derived from the entries by `book.chapters`. Only finished ones are stored, and not at once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters", db_index=False)
    number = models.PositiveIntegerField()
    # Where it begins, and where the next one does.
    turn = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    end_turn = models.PositiveIntegerField()
    end_rank = models.PositiveIntegerField()
    first_day = models.PositiveIntegerField()
    last_day = models.PositiveIntegerField()
    hero = models.CharField(max_length=LONGEST_REF)
    # With its mentions.
    title = models.JSONField()
    # Keys of its sentences, which later chapters do not say again.
    said = models.TextField(blank=True)
    # For `book.search`: each word once, then each entry's id and words. Empty when out of date.
    words = models.TextField(blank=True)
    lines = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_chapter_a_number")]
        indexes = [models.Index(fields=["campaign", "end_turn"], name="chapter_ends")]

    def __str__(self) -> str:
        return f"Chapter {self.number} of campaign {self.campaign_id}"


def before(turn: int, rank: int) -> Q:
    """Written so that the index serves it, which it would not for an OR."""
    return Q(turn__lte=turn) & ~Q(turn=turn, rank__gte=rank)


def onward(turn: int, rank: int) -> Q:
    return Q(turn__gte=turn) & ~Q(turn=turn, rank__lt=rank)


class Note(models.Model):
    """What the player has added to a person, a place or a quest, or made up. Undo leaves it alone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes", db_index=False)
    ref = models.CharField(max_length=LONGEST_REF)
    # What it was first called, for one that the game does not know, or no longer knows after an undo.
    original = models.CharField(max_length=MAX_NAME, blank=True, default="")
    # The player's new name for it. `names.rename` sets this.
    name = models.CharField(max_length=MAX_NAME, blank=True)
    hex = models.PositiveSmallIntegerField(null=True, blank=True)
    text = models.TextField(blank=True)
    # The text again, with its [[links]] as mentions, or null if it has none.
    mentions = models.JSONField(null=True, blank=True)
    # Null leaves a thread as play left it.
    closed = models.BooleanField(null=True, blank=True)
    # What the book calls a hero: "she", "he", or empty for "they".
    pronouns = models.CharField(max_length=4, blank=True, default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="one_note_a_ref")]
        indexes = [
            models.Index(fields=["campaign", "name"], name="renamings"),
            models.Index(fields=["campaign", "original"], name="notes_by_name"),
        ]

    def __str__(self) -> str:
        return self.name or self.original or self.ref


def new_token() -> str:
    return token_urlsafe(24)


class Share(models.Model):
    """A read-only link. It is a secret, and stays out of exports."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="share")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Link to campaign {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared-journal", args=[self.token])


class ChapterShare(models.Model):
    """A read-only link to the one chapter that holds this entry."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapter_shares")
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Link to a chapter of campaign {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared-journal", args=[self.token])
