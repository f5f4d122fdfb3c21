"""A campaign's rows. Deep state is JSON written by `rules.saves`, kept as text because nothing queries it."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.campaign.things import LONGEST_REF

LONGEST_INDEXED = 100


class Campaign(models.Model):
    # None only while an import is writing its rows, which keeps it off every page.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns", null=True)
    title = models.CharField(max_length=80)
    # Names the campaign's drafts in a browser. Unlike an id, it is never used again after a restore.
    key = models.UUIDField(default=uuid4, editable=False)
    # Names the map in each process's cache.
    edition = models.UUIDField(default=uuid4)
    # Names its ruleset in each process's cache. Empty with no modules.
    modules_digest = models.CharField(max_length=64, blank=True, default="", db_default="")
    format = models.PositiveSmallIntegerField()
    state = models.TextField()
    # Rises with every change of state, so that a repeated or stale request can be told from a new one.
    revision = models.PositiveIntegerField(default=0)
    undoable = models.PositiveSmallIntegerField(default=0)
    played_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("play", args=[self.pk])


class Character(models.Model):
    """The one with the highest number is the campaign's present hero."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    number = models.PositiveIntegerField()
    sheet = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_hero_at_a_time")]

    def __str__(self) -> str:
        return f"Hero {self.number + 1} of campaign {self.campaign_id}"


class HexMap(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="hex_map")
    world = models.TextField()

    def __str__(self) -> str:
        return f"Map of campaign {self.campaign_id}"


class ModuleCopy(models.Model):
    """A module as it was when the campaign took it up."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    number = models.PositiveSmallIntegerField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="modules_in_order")]

    def __str__(self) -> str:
        return f"Module {self.number + 1} of campaign {self.campaign_id}"


class InHex(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    hex = models.PositiveSmallIntegerField()
    saved = models.TextField()

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "hex"], name="one_%(class)s_a_hex")]

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.hex:04d} of campaign {self.campaign_id}"


class Dungeon(InHex):
    """A plan, as it was drawn when first entered."""


class Place(InHex):
    """What has been done and left in a hex, and in its dungeon."""


class Thing(models.Model):
    """A person, a faction, a place with no hex, a closed quest or a stopped clock."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="things", db_index=False)
    ref = models.CharField(max_length=LONGEST_REF)
    saved = models.TextField()
    # What it is found by: see `store.index_name`.
    name = models.CharField(max_length=LONGEST_INDEXED, blank=True, default="", db_default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "name"], name="things_by_name")]
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="one_thing_a_ref")]

    def __str__(self) -> str:
        return f"{self.ref} of campaign {self.campaign_id}"


class Undo(models.Model):
    """The earlier values of what one move changed. Slots are reused, so a campaign has only so many."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    slot = models.PositiveSmallIntegerField()
    state = models.TextField()
    sheet = models.TextField()
    places = models.JSONField()
    # Null for one that did not exist.
    things = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "slot"], name="one_undo_a_slot")]

    def __str__(self) -> str:
        return f"Undo {self.slot} of campaign {self.campaign_id}"


class Familiar(models.Model):
    """A scene or a tale that an account has met. It outlasts the campaign."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    ref = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "ref"], name="met_once_an_account")]

    def __str__(self) -> str:
        return self.ref


class Legend(models.Model):
    """A hero who has died or retired, for the account's later worlds. It outlasts the campaign."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    campaign_key = models.UUIDField()
    number = models.PositiveIntegerField()
    name = models.TextField()
    calling = models.TextField()
    end = models.CharField(max_length=7)
    epitaph = models.TextField()
    score = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign_key", "number"], name="one_legend_a_hero")]

    def __str__(self) -> str:
        return self.name
