"""Players that need no person, for measuring the campaign's balance."""

from rules.bots.simulation import autoplay

__all__ = ["autoplay"]
