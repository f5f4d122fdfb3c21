from django import template
from django.contrib.auth.models import User
from django.db.models import QuerySet

from game.archive.models import DamagedCampaign

register = template.Library()


@register.filter
def damaged_campaigns(user: User) -> QuerySet[DamagedCampaign]:
    return user.damaged_campaigns.defer("file").order_by("pk")
