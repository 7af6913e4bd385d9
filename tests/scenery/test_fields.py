import json

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from components.base.errors import InputError
from components.field import FlyingField
from scenery.generate import make_terrain, make_trees
from scenery.shelf import FIELDS
from scenery.spawn import load_field
from systems.contact.ground import ground_at, pack_ground


def ground_of(field):
    return pack_ground(field, make_terrain(field))


def mapped_field(folder, **height_map):
    height_map = {"file": "land.png", "width_m": 2000, "range_m": 400} | height_map
    path = folder / "mine.json"
    path.write_text(json.dumps({"format": 1, "name": "Mine", "height_map": height_map}))
    return load_field(path)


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


@pytest.mark.parametrize("name", FIELDS.names())
def test_runways_are_level_dry_and_clear_of_trees(name):
    field = load_field(name)
    terrain = make_terrain(field)
    ground, feet_m = pack_ground(field, terrain), make_trees(field, terrain).feet_m
    assert len(feet_m) >= field.woods.trees and (-feet_m[:, 2] > field.water_m).all()
    assert all(ground_at(ground, *at_m[:2]).down_m == approx(at_m[2]) for at_m in feet_m[::20])
    assert -ground_at(ground, *field.pilot_m).down_m > field.water_m
    for runway in field.runways:
        along = np.array(runway.direction[:2])
        line_m = runway.centre_m + np.outer(np.linspace(-0.5, 0.5, 40) * runway.length_m, along)
        assert np.ptp([ground_at(ground, *at_m).down_m for at_m in line_m]) < 1e-5
        distances_m = np.linalg.norm(feet_m[:, None, :2] - line_m, axis=-1)
        assert distances_m.min() > runway.width_m / 2 + 20


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_height_map_has_north_at_the_top_and_travels_inside_its_field(tmp_path, dtype):
    south_to_north = np.linspace(np.iinfo(dtype).max, 0, 256).round().astype(dtype)
    Image.fromarray(np.tile(south_to_north[:, None], 512)).save(tmp_path / "land.png")
    written = mapped_field(tmp_path).model_dump()
    (tmp_path / "land.png").unlink()
    ground = ground_of(FlyingField.parse(written, "a recording"))
    heights_m = [-ground_at(ground, north_m, 100).down_m for north_m in (-250, 0, 250)]
    assert heights_m == approx([-100, 0, 100], abs=2)


@pytest.mark.parametrize(
    ("contents", "change", "message"),
    [
        (None, {}, "land.png can't be read: No such file"),
        (b"not a picture", {}, "land.png can't be read: cannot identify image"),
        (None, {"data": "AAAA"}, "'height_map.data': is damaged"),
    ],
)
def test_a_bad_height_map_gets_one_message(tmp_path, contents, change, message):
    if contents:
        (tmp_path / "land.png").write_bytes(contents)
    with pytest.raises(InputError, match=message):
        mapped_field(tmp_path, **change)
