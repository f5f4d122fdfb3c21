"""Everything that an outcome can do, in the order that it happens.

To add an effect, write its class (its fields, `apply`, and `foresee` if the button should tell of it) and
list it here.
"""

from rules.story.scenes.effects import cast, encounters, hero, story, tale, world
from rules.story.scenes.outcome import register

register(
    story.Tell,
    world.PassDays,
    world.SpendPoints,
    hero.Hurt,
    hero.Restore,
    hero.ChangeFortune,
    hero.Earn,
    hero.Take,
    hero.Give,
    hero.Learn,
    hero.Afflict,
    hero.Cure,
    story.Remember,
    hero.Entitle,
    story.StartClock,
    story.Tally,
    story.StopClock,
    world.Reveal,
    world.WinEdge,
    story.OfferJob,
    world.PointTo,
    world.Finish,
    story.OpenThread,
    story.CloseThread,
    story.Chronicle,
    encounters.MeetTrap,
    encounters.StartFight,
    encounters.FindTreasure,
    story.GoTo,
    cast.Regard,
    cast.Impress,
    cast.Settle,
    cast.Accompany,
    cast.Depart,
    cast.Race,
    cast.Teach,
    story.Conclude,
    tale.StopBlow,
    tale.DelayBlow,
    tale.EndTale,
)
