"""A seed gives the world and dungeons that it gave in release 1, where these digests were computed."""

import hashlib
import json
from dataclasses import asdict

import pytest

from rules.world.dungeons import build_plan
from rules.world.generation import generate_world


@pytest.mark.parametrize(
    ("seed", "width", "height", "digest"),
    [
        ("turnip", 24, 18, "5f7dc03ed78f90d7"),
        ("0", 24, 18, "c73d88848d8e737f"),
        ("🐉🎲", 12, 10, "b37027154bc5c0b8"),
        ("wide", 40, 30, "9a6acd718de8e113"),
    ],
)
def test_a_seed_gives_the_same_world_as_ever(seed, width, height, digest):
    world = generate_world(seed, width, height)
    made = [world, *(build_plan(world, site) for site in world.sites if site.theme)]
    text = json.dumps([asdict(each) for each in made], sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest().startswith(digest)
