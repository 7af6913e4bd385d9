import numpy as np
from pytest import approx

from scenery.generate import make_terrain, make_trees
from scenery.spawn import load_field
from systems.contact.ground import ground_at, pack_ground


def test_the_ground_passes_through_the_grid_and_its_normal_follows_its_slope():
    field = load_field("club")
    terrain = make_terrain(field)
    ground, ticks_m = pack_ground(field, terrain), terrain.ticks_m
    assert -ground_at(ground, ticks_m[100], ticks_m[30]).down_m == approx(
        terrain.heights_m[100, 30]
    )
    here, north, east = (
        ground_at(ground, 611 + n, -733 + e) for n, e in ((0, 0), (0.1, 0), (0, 0.1))
    )
    assert np.dot(here.inward, (0.1, 0, north.down_m - here.down_m)) == approx(0, abs=1e-12)
    assert np.dot(here.inward, (0, 0.1, east.down_m - here.down_m)) == approx(0, abs=1e-12)
    assert here.inward.z < 1


def test_the_club_runway_is_level_and_clear_of_trees():
    field = load_field("club")
    terrain = make_terrain(field)
    ground = pack_ground(field, terrain)
    assert {ground_at(ground, 4.0, east_m).down_m for east_m in range(-60, 60, 5)} == {0}
    north_m, east_m, _ = make_trees(field, terrain).feet_m.T
    assert len(north_m) == field.woods.trees
    assert not np.any((np.abs(north_m) < 30) & (np.abs(east_m) < 250))
