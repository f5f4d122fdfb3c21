import pytest

from rules.content.ruleset import STANDARD
from rules.travel.terrain import Day, Land

TOLD = (("A day goes by.", "Crossed {place}."),)
DAYS = (
    Day(will=0, brings="encounter", tellings=TOLD),
    Day(will=2, tellings=TOLD),
    Day(will=1, exposed=True, tellings=TOLD),
    Day(will=0, brings="scene", tellings=TOLD),
    Day(will=1, tellings=TOLD),
    Day(will=0, tellings=TOLD),
)


@pytest.fixture
def plain_tables(monkeypatch):
    """One known table for every terrain, so that tuning the real ones breaks no test of a procedure."""
    lands = STANDARD[Land]
    for name, land in lands.items():
        monkeypatch.setitem(lands, name, land.model_copy(update={"days": DAYS, "forage": 4}))
