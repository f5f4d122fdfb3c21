"""The book's Rule 2: what each campaign decides for itself."""

from typing import Literal

from pydantic import Field

from rules.content.schema import Content
from rules.engine.questions import Asking

Travel = Literal["days", "points", "watches"]
Pace = Literal["unhurried", "steady", "dire"]


class HouseRules(Content):
    pace: Pace = Field(default="steady", title="Pace of the villain's scheme")
    travel: Travel = Field(default="days", title="Travel procedure")
    checks: int = Field(default=1, ge=1, le=3, title="Encounter checks a watch, when travelling by watches")
    trades: bool = Field(default=True, title="Town trades")
    adventures: bool = Field(default=True, title="The three adventures")
    bad_blood: bool = Field(default=False, title="Bad blood")
    always_ask: bool = Field(default=False, title="Stop for every reroll, not only those that could save me")
    real_dice: bool = Field(default=False, title="I roll real dice, and say what came up")
    ironman: bool = Field(
        default=False,
        title="Ironman, for good: no undo, sheet edits, encounters by ruling, homebrew monsters "
        "or switching to real dice",
    )

    @property
    def locks(self) -> dict[str, str]:
        """The rules that can no longer be changed, and why."""
        if not self.ironman:
            return {}
        dice = {} if self.real_dice else {"real_dice": "Ironman cannot switch to real dice."}
        return {"ironman": "Ironman cannot be switched off.", **dice}

    @property
    def asking(self) -> Asking:
        return Asking(self.always_ask, self.real_dice)
