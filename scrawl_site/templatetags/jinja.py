from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, name: str, **values: object) -> SafeString:
    """Like `include`, for a Jinja template, which has done its own escaping."""
    known = {str(key): value for key, value in context.flatten().items()}
    return SafeString(render_to_string(name, known | values, context.get("request"), using="jinja2"))
