from django import template

from game.drawing.emblems import emblem
from game.drawing.icons import icon
from game.drawing.portraits import portrait

register = template.Library()
register.simple_tag(icon)
register.simple_tag(emblem)
register.simple_tag(portrait)
