"""A seed gives the land that it gave in release 1, where these digests were computed."""

import hashlib
import json

import pytest

from rules.world.generation import generate_world


@pytest.mark.parametrize(
    ("seed", "width", "height", "digest"),
    [
        ("turnip", 24, 18, "909bc995d02ff70a"),
        ("0", 24, 18, "2e78394fdd0ccd92"),
        ("🐉🎲", 12, 10, "40dbd353ce5c0e4b"),
        ("wide", 40, 30, "41f4857ac5bccc85"),
    ],
)
def test_a_seed_gives_the_same_land_as_ever(seed, width, height, digest):
    world = generate_world(seed, width, height)
    text = json.dumps([world.terrain, world.rivers], sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest().startswith(digest)
