"""Tracing a three-view sheet in the real hangar. Its points are found on the screen by colour."""

import cmath
import json
import math

import numpy as np
import pytest
from PIL import Image, ImageDraw

from aircraft.edits.tracing import corner_m
from aircraft.edits.values import assembled
from tests.engine.game.hangar.test_hangar_window import leave

PIXEL_M = 0.001
RED, GREEN, BLUE, PINK, CYAN = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255), (0, 255, 255)
# Aft of the nose, and then to the right or down.
WING_M = [0.2, 0.33 + 0.6j, 0.48 + 0.6j, 0.5]
FIN_M = [0.9 - 0.04j, 1.05 - 0.28j, 1.16 - 0.28j, 1.15 - 0.04j]
BODY_M = [0, 0.1 + 0.06j, 0.5 + 0.06j, 1.2, 0.5 - 0.06j, 0.1 - 0.06j]


def draw_sheet(path):
    """The top view lies askew, and the side view faces right."""
    sheet = Image.new("RGB", (2900, 1500), "white")
    pen = ImageDraw.Draw(sheet)

    def view(pixel_of, lines_m, dots_m):
        for line_m in lines_m:
            pen.polygon([(p.real, p.imag) for p in map(pixel_of, line_m)], outline="black", width=4)
        for colour, at_m in dots_m.items():
            pen.circle((pixel_of(at_m).real, pixel_of(at_m).imag), 14, colour)

    askew = cmath.rect(1 / PIXEL_M, math.radians(8))
    view(
        lambda at_m: 100 + 690j + at_m.conjugate() * askew,
        [BODY_M, WING_M, [at_m.conjugate() for at_m in WING_M]],
        {RED: 0j, GREEN: 1.2 + 0j, BLUE: WING_M[1]},
    )
    view(
        lambda at_m: 2800 + 700j - at_m.conjugate() / PIXEL_M,
        [BODY_M, FIN_M],
        {PINK: 0j, CYAN: 1.2 + 0j, (255, 255, 0): FIN_M[1]},
    )
    sheet.save(path)


def dot(builder, colour, name="board"):
    builder.point(300, 400)
    picture = builder.look(name)
    is_near = np.abs(picture - np.divide(colour, 255)).max(axis=-1) < 0.25
    rows, columns = np.nonzero(is_near[100:600, 230:880])
    return np.median(columns) + 230, np.median(rows) + 100


def placed(builder, name):
    return next(p for p in assembled(builder.seen["source"])[1] if p.part.name == name)


def test_a_wing_and_a_fin_are_traced_to_scale_and_the_plan_is_there_next_time(builder, home):
    folder = builder.desktop.folder
    draw_sheet(folder / "sheet.png")
    (folder / "sheet.pdf").write_bytes(b"%PDF-1.4\n")
    builder.start("edit", "trainer")
    original, hull = builder.seen["source"], placed(builder, "fuselage")
    nose_m = hull.part.place(hull.entity.hull.point(hull.entity.hull.stations[0], 0, 0))
    builder.click("Plan", "Choose a picture")
    builder.enter("path", "sheet.pdf")
    builder.read("is a PDF. Export its page as PNG")
    builder.click("Cancel", "Choose a picture")
    builder.enter("path", "sheet.png")
    builder.read("It isn't to scale yet")
    builder.click("Aircraft")  # at the left end of the slider, so that it hides no dot

    def click_dots(tool, *colours):
        pixels = [dot(builder, colour) for colour in colours]
        builder.click(tool)
        for pixel in pixels:
            builder.click_at(*pixel)

    click_dots("Scale", RED, GREEN)
    builder.enter("distance", "1200")
    builder.read("add the unit")
    builder.enter("distance", "120 cm")
    click_dots("Line up", RED, GREEN)
    builder.click("wing")
    tip = dot(builder, BLUE, "top")
    builder.drag(builder.seen["grips"]["wing.right: tip leading edge"], tip)
    for side, name in ((1, "wing.right"), (-1, "wing.left")):
        tip_m = corner_m(placed(builder, name), 1, 0) - nose_m
        assert tip_m[:2] == pytest.approx((-WING_M[1].real, side * WING_M[1].imag), abs=0.015)
    builder.do("key", "ctrl+z")
    assert builder.seen["source"] == original

    builder.click("Side view", "Use the top view's sheet")
    click_dots("Line up", PINK, CYAN)
    builder.click("fin")
    tip = dot(builder, (255, 255, 0), "side")
    builder.drag(builder.seen["grips"]["fin: tip leading edge"], tip)
    tip_m = corner_m(placed(builder, "fin"), 1, 0) - nose_m
    assert tip_m[::2] == pytest.approx((-FIN_M[1].real, FIN_M[1].imag), abs=0.015)

    traced = builder.seen["source"]
    builder.point(*builder.seen["grips"]["fin: root leading edge"])
    builder.do("mousedown", 1)
    builder.point(600, 500)
    builder.do("key", "Escape")
    builder.do("mouseup", 1)
    assert builder.seen["source"] == traced
    tail = dot(builder, CYAN)
    builder.click("Apply")
    leave(builder)
    assert "sheet.png" not in (home / "aircraft" / "trainer.json").read_text()
    stored = json.loads((home / "hangar/trainer/plans/plans.json").read_text())
    assert stored["views"]["Side"]["width_m"] == pytest.approx(2.9, rel=0.01)

    builder.start("edit", "trainer", profile="core")
    builder.click("Side")
    assert math.dist(dot(builder, CYAN, "again"), tail) < 25  # it is framed for the taller fin
    leave(builder)
