from django.urls import path

from game.play.own import views as story
from game.play.views import creation, odds, play, roster, rulings

urlpatterns = [
    path("characters/", roster.list_heroes, name="roster"),
    path("characters/new/", creation.create_hero, name="new_hero"),
    path("characters/<int:character_id>/delete/", roster.delete_hero, name="delete_hero"),
    path("campaigns/<int:campaign_id>/", play.play, name="play"),
    path("campaigns/<int:campaign_id>/odds/", odds.show_odds, name="odds"),
    path("campaigns/<int:campaign_id>/successor/", creation.create_successor, name="successor"),
    path("campaigns/<int:campaign_id>/house-rules/", rulings.set_house_rules, name="house_rules"),
    path("campaigns/<int:campaign_id>/edit/", rulings.edit_sheet, name="edit_sheet"),
    path("campaigns/<int:campaign_id>/rulings/", story.tell_story, name="rulings"),
    path("campaigns/<int:campaign_id>/story/", story.tell_story, name="story"),
    path("campaigns/<int:campaign_id>/delete/", roster.delete_campaign, name="delete_campaign"),
]
