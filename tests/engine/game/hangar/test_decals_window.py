"""Decals put on with the mouse, and looked for on the screen by their colours."""

import json

import numpy as np
import pytest
from PIL import Image

from tests.engine.game.hangar.test_hangar_window import leave


def inked(builder, name):
    """The pixels of the view that are green, and those that are magenta."""
    red, green, blue = np.moveaxis(builder.look(name)[100:580, 230:880], -1, 0)
    masks = green - np.maximum(red, blue) > 0.3, np.minimum(red, blue) - green > 0.25
    return [np.argwhere(mask)[:, ::-1] + (230, 100) for mask in masks]


def test_lettering_and_a_picture_are_placed_sized_and_seen_only_from_their_side(builder, home):
    settings = json.loads((home / "settings.json").read_text())
    (home / "settings.json").write_text(json.dumps(settings | {"graphics": {"megapixels": 0.3}}))
    flag = Image.new("RGB", (60, 60), "#00ff00")
    flag.paste("#ff00ff", (30, 0, 60, 30))  # at its top right
    flag.save(builder.desktop.folder / "flag.png")
    builder.start("edit", "trainer", profile="core")
    builder.click("Decals", "Top", "A picture")
    builder.enter("path", "flag.png")
    builder.read("Now click the airframe")
    builder.click_at(*(spot := builder.seen["parts"]["wing.left"]))
    green, magenta = inked(builder, "top")
    assert np.vstack([green, magenta]).mean(axis=0) == pytest.approx(spot, abs=3)
    assert (np.sign(magenta.mean(axis=0) - spot) == (1, -1)).all()

    builder.read("At is measured from wing.right. From the datum it is -0.")
    placed = builder.seen["source"]
    x, y = builder.place("Turn")
    builder.drag((x + 40, y), (x + 200, y))
    _, magenta = inked(builder, "turned")
    assert (np.sign(magenta.mean(axis=0) - spot) == (-1, 1)).all()
    builder.do("key", "ctrl+z")
    assert builder.seen["source"] == placed
    builder.enter("height_m", "5 cm")
    assert builder.part("wing")["decals"]["items"][0]["height_m"] == 0.05
    builder.click("Front")
    builder.drag((300, 300), (300, 170))
    assert not any(map(len, inked(builder, "below")))

    builder.click("Side")
    builder.enter("lettering", "F")
    builder.click_at(*builder.seen["parts"]["fin"])
    builder.enter("colour", "#ff00ff")
    builder.enter("height_m", "0.1")
    [decal] = builder.part("fin")["decals"]["items"]
    assert (decal["text"], decal["side"], decal["both_sides"]) == ("F", "left", True)
    for name in ("left", "right"):
        columns = inked(builder, name)[1][:, 0]
        assert columns.mean() < (columns.min() + columns.max()) / 2 - 1  # its stem is at the left
        builder.drag((300, 200), (752, 200))
    builder.click("Take it off")
    assert "decals" not in builder.part("fin")
    leave(builder)
