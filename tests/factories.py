"""Accounts, campaigns, people and journal entries, stored as the game itself stores them."""

from functools import cache

import factory
from django.contrib.auth.models import User
from factory.django import DjangoModelFactory, Password

from game.journal import writing
from game.journal.models import Entry, Note
from game.play.moves import begin_campaign
from rules.campaign.house_rules import HouseRules
from rules.campaign.things import Person
from rules.hero.creation import create_hero
from rules.hero.hero import Hero
from rules.world.generation import generate_world
from tests.server import PASSWORD

world = cache(generate_world)


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("player{}".format)
    password = Password(PASSWORD)


class HeroFactory(factory.Factory):
    """A new hero of that class. Any other field of the sheet can be overridden."""

    class Meta:
        model = Hero

    name = "Maud Ashdown"
    class_ = "fighter"

    @classmethod
    def _create(cls, model, name, class_, **sheet):
        hero = create_hero(name, class_)
        vars(hero).update(sheet)
        return hero


class HouseRulesFactory(factory.Factory):
    class Meta:
        model = HouseRules


class CampaignFactory(factory.Factory):
    """A `LoadedCampaign` at its first move: `CampaignFactory(hero__gold=5, rules__ironman=True)`."""

    class Meta:
        model = begin_campaign
        exclude = ["owner"]

    class Params:
        seed = "tests"

    owner = factory.SubFactory(UserFactory)
    owner_id = factory.SelfAttribute("owner.pk")
    hero = factory.SubFactory(HeroFactory)
    world = factory.LazyAttribute(lambda campaign: world(campaign.seed))
    rules = factory.SubFactory(HouseRulesFactory)


class PersonFactory(factory.Factory):
    class Meta:
        model = Person

    called = factory.Sequence("Carter {}".format)
    id = factory.LazyAttribute(lambda person: person.called.lower().replace(" ", "-"))


class EntryFactory(DjangoModelFactory):
    """Added at the end of the journal, with its links followed and indexed."""

    class Meta:
        model = Entry

    campaign = factory.LazyFunction(lambda: CampaignFactory().campaign)
    kind = "writing"
    text = factory.Sequence("Entry {}.".format)

    @classmethod
    def _create(cls, model, campaign, kind, text):
        return writing.add(campaign, kind, text)


class NoteFactory(DjangoModelFactory):
    class Meta:
        model = Note

    campaign = factory.LazyFunction(lambda: CampaignFactory().campaign)
    ref = factory.Sequence("person/own-{}".format)
