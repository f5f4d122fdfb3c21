"""The journal's rows. Only the index refers to others, so the rest can be copied out and in as they stand."""

from secrets import token_urlsafe

from django.db import models
from django.db.models import Q
from django.urls import reverse

from game.campaigns.models import Campaign
from rules.campaign.things import LONGEST_REF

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

    def get_absolute_url(self) -> str:
        return f"{reverse('journal', args=[self.campaign_id])}?at={self.turn}.{self.rank}#entry-{self.pk}"


class Reference(models.Model):
    """An entry of the story concerns this person, place, quest or clock. It is derived from the entry."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="references", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="references")
    ref = models.CharField(max_length=LONGEST_REF)

    class Meta:
        indexes = [models.Index(fields=["campaign", "ref", "entry"], name="history")]

    def __str__(self) -> str:
        return f"{self.ref} in entry {self.entry_id}"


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

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="one_note_a_ref")]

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
