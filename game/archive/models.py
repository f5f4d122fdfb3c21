from django.conf import settings
from django.db import models
from django.utils import timezone


class UploadPart(models.Model):
    """A slice of a compressed file that waits to be confirmed, where any server will find it."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32)
    number = models.PositiveSmallIntegerField()
    sent_at = models.DateTimeField(default=timezone.now)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"Part {self.number} of an upload by account {self.owner_id}"


class DamagedCampaign(models.Model):
    """One that could not be upgraded, as the file that its own release would have exported."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="damaged_campaigns")
    title = models.TextField()
    file = models.TextField()

    def __str__(self) -> str:
        return self.title
