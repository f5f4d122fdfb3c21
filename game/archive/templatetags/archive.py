from typing import Any

from django import template

register = template.Library()


@register.filter
def damaged_campaigns(user: Any) -> Any:
    return user.damaged_campaigns.defer("file").order_by("pk")
