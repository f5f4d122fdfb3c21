from secrets import token_hex

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.safestring import SafeString, mark_safe

from game.once.receipts import TICKET

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> SafeString:
    """Replaces Django's tag, which no form can do without, so that none can do without a ticket either."""
    ticket = f'<input type="hidden" name="{TICKET}" value="{token_hex(16)}" autocomplete="off">'
    return mark_safe(CsrfTokenNode().render(context) + ticket)
