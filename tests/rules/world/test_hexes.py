import pytest

from rules.world.hexes import disc, distance, hex_at


@pytest.mark.parametrize("middle", [101, 102, 201, 1510, 1611, 8060, 9999])
@pytest.mark.parametrize("radius", [0, 1, 2, 7])
def test_a_disc_holds_just_the_hexes_within_its_radius(middle, radius):
    everywhere = (hex_at(column, row) for column in range(110) for row in range(100))
    assert disc(middle, radius) == [spot for spot in everywhere if distance(middle, spot) <= radius]
