from django.db import models


class Receipt(models.Model):
    """Proof that a form was applied, and what its sender was told."""

    # A digest of the form's ticket, address and contents. Only the browser that sent it can work it out.
    key = models.CharField(max_length=32, primary_key=True)
    made_at = models.DateTimeField(db_index=True)
    # Where the outcome can be seen.
    address = models.TextField()
    # Whether htmx leaves the page for that address, instead of swapping in what is there.
    leaves_page = models.BooleanField()
    # Pairs of level and text.
    messages = models.JSONField()
    # The session that the form began, as signing up does.
    session = models.CharField(max_length=40, blank=True)
    # The work takes many transactions and has only begun, so this outcome is a stopgap.
    unfinished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key
