from secrets import token_hex

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.once.receipts import TICKET

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Replaces Django's tag, which no form can do without, so that none can do without a ticket either."""
    return format_html("{}{}", CsrfTokenNode().render(context), ticket_input())


def ticket_input() -> SafeString:
    return format_html('<input type="hidden" name="{}" value="{}" autocomplete="off">', TICKET, token_hex(16))
