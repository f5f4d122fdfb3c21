from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game.campaigns import store
from game.campaigns.models import Campaign
from game.journal import prose, unsent
from game.journal.subjects import Subject
from game.journal.wording import writing_html
from rules.story.oracle.questions import YES_FROM
from rules.story.oracle.sparks import spark_tables

register = template.Library()


@register.filter
def said(text: str) -> SafeString:
    """What a tool was asked, and its answer."""
    context = {"story": prose.Story({}), "text": text}
    return SafeString(render_to_string("journal/answer.jinja", context, using="jinja2"))


@register.simple_tag
def latest_lines(campaign: Campaign) -> prose.Latest:
    return prose.latest_lines(campaign, store.names(campaign))


@register.simple_tag
def note_on(subject: Subject, campaign: Campaign, notes: str = "") -> SafeString:
    return writing_html(subject.text, subject.mentions, store.names(campaign), notes)


@register.simple_tag(takes_context=True, name="unsent")
def unsent_text(context: template.Context, campaign: Campaign) -> str:
    return unsent.take(context["request"], campaign)


@register.simple_tag
def likelihoods() -> list[str]:
    return list(YES_FROM)


@register.simple_tag
def sparks() -> list[str]:
    return list(spark_tables())
