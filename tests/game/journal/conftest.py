import pytest

from tests.factories import CampaignFactory


@pytest.fixture
def loaded(user):
    return CampaignFactory(owner=user)
