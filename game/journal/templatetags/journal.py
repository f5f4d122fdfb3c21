from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import prose, timeline
from game.journal.subjects import Subject
from game.journal.wording import writing_html
from rules.story.oracle.questions import YES_FROM
from rules.story.oracle.sparks import spark_tables

# Enough that a few questions to the oracle leave some of the story in view.
LATEST = 10

register = template.Library()
register.filter("said", prose.said)


@register.simple_tag
def latest_lines(campaign: Campaign) -> SafeString:
    rows = timeline.latest(timeline.shown(campaign), LATEST)
    return prose.latest_lines(rows, store.names(campaign), reverse("notes", args=[campaign.pk]))


@register.simple_tag
def note_on(subject: Subject, campaign: Campaign, notes: str = "") -> SafeString:
    return writing_html(subject.text, subject.mentions, store.names(campaign), notes)


@register.simple_tag
def likelihoods() -> list[str]:
    return list(YES_FROM)


@register.simple_tag
def sparks() -> list[str]:
    return list(spark_tables())
