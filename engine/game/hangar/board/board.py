"""What the board shows: paper, the plan, the aircraft as a ghost, its outlines and a scale."""

import math
from collections.abc import Collection

import numpy as np
from imgui_bundle import imgui
from PIL.Image import Image

from aircraft.assembly import Placed
from components.base.errors import InputError
from components.base.math.vectors import ZERO
from engine.game.hangar.board.outlines import outlines_m
from engine.game.hangar.editing import Editing
from engine.hangar.plans.placing import Placing
from engine.hangar.plans.scans import halvings
from systems.render.graphics.textures import Texture, texture_of
from systems.render.graphics.window import Window
from systems.render.hangar import marks
from systems.render.hangar.elevation import Elevation
from systems.render.hangar.gui import gui_of
from systems.render.hangar.orbit import Lens, Pixel
from systems.render.hangar.theme import faded, packed, px
from systems.render.hangar.widgets import Box
from systems.render.models.fleet import Models
from systems.render.shot import Shot
from systems.render.ui.inks import WHITE

_PAPER, _RULING = (0.93, 0.94, 0.95, 1.0), (0.1, 0.3, 0.5, 0.13)
_DARK_PAPER = (0.36, 0.42, 0.5, 1.0)
_CENTRELINE = (0.1, 0.3, 0.5, 0.45)
_LINE, _PICKED = (0.05, 0.4, 0.85, 0.9), (0.95, 0.4, 0.0, 1.0)
_COARSEST = 0.7  # texels to a pixel
_LEAST_SQUARE = 44  # pixels


class _Sheet:
    def __init__(self, picture: Image) -> None:
        self.height = picture.height / picture.width
        """In its widths."""
        # Without mipmaps, Mesa's software renderer leaves square holes in it.
        self._textures = {
            each.width: texture_of(np.asarray(each.convert("RGBA")), "mipmap", repeats=False)
            for each in halvings(picture)
        }

    def texture(self, pixels: float) -> Texture:
        """For when it is drawn that wide."""
        fine_enough = (width for width in self._textures if width > _COARSEST * pixels)
        return self._textures[min(fine_enough, default=max(self._textures))]


class Board:
    def __init__(self, editing: Editing, window: Window) -> None:
        self._editing, self._window = editing, window
        self._elevation: Elevation | None = None
        self._sheets: dict[str, _Sheet | None] = {}
        self._plans_seen: object = None

    def draw(
        self,
        box: Box,
        lens: Lens,
        placing: Placing | None,
        parts: list[Placed],
        lit: Collection[int],
        is_solid: bool,
    ) -> None:
        """An aircraft that is solid has darker paper, against which white shows."""
        draw, screen = imgui.get_window_draw_list(), imgui.get_io().display_size
        self._elevation = self._elevation or Elevation(self._window)
        draw.push_clip_rect(box[:2], (box[0] + box[2], box[1] + box[3]))
        draw.add_rect_filled((0, 0), screen, packed(_DARK_PAPER if is_solid else _PAPER))
        if placing and placing.is_shown:
            self._draw_plan(lens, placing)
        square_m = _rule(lens, screen)
        ghost = gui_of(self._window).picture_of(self._elevation.texture, "elevation")
        ink = packed(faded(WHITE, 1.0 if is_solid else self._editing.solidity))
        draw.add_image(ghost, (0, 0), screen, (0, 1), (1, 0), ink)
        for placed in sorted(parts, key=lambda placed: placed.part.index in lit):
            is_lit = placed.part.index in lit
            for line_m in outlines_m(placed, lens.shot.ahead):
                for point_m in line_m:
                    draw.path_line_to(lens.pixel_at(lens.flat_m(point_m)))
                draw.path_stroke(packed(_PICKED if is_lit else _LINE), thickness=px(1 + is_lit).x)
        draw.pop_clip_rect()
        words = f"{1000 * square_m:g} mm" if square_m < 1 else f"{square_m:g} m"
        marks.tag((box[0] + px(72).x, box[1] + px(58).x), f"Squares of {words}", WHITE)

    def aim(self, models: Models, lens: Lens, shot: Shot, size_m: float) -> None:
        if self._elevation:
            self._elevation.aim(models, lens, shot, size_m)

    def put_away(self) -> None:
        if self._elevation:
            self._elevation.close()
            self._elevation = None

    def _draw_plan(self, lens: Lens, placing: Placing) -> None:
        if sheet := self._sheet(placing):
            spots = (
                complex(x, y * sheet.height) / 2 for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            )
            a, b, c, d = (lens.pixel_at(placing.place_m(spot)) for spot in spots)
            texture = sheet.texture(math.dist(a, b))
            picture = gui_of(self._window).picture_of(texture, "plan")
            ink = packed(faded(WHITE, placing.strength))
            imgui.get_window_draw_list().add_image_quad(picture, a, b, c, d, col=ink)

    def _sheet(self, placing: Placing) -> _Sheet | None:
        plans = self._editing.plans
        if plans.views is not self._plans_seen:  # and so one that was missing may be back
            self._plans_seen, files = plans.views, {each.file for each in plans.views.values()}
            self._sheets = {k: sheet for k, sheet in self._sheets.items() if sheet and k in files}
        if placing.file not in self._sheets:
            self._sheets[placing.file] = None
            try:
                self._sheets[placing.file] = _Sheet(plans.picture(placing))
            except InputError as error:
                self._editing.say(str(error), is_complaint=True)
        return self._sheets[placing.file]


def _rule(lens: Lens, screen: imgui.ImVec2) -> float:
    """Squares of a round size, which it returns, and heavier lines through the datum."""
    pixel_m, draw = lens.pixel_m(ZERO), imgui.get_window_draw_list()
    least_m = px(_LEAST_SQUARE).x * pixel_m
    decade_m = 10.0 ** math.floor(math.log10(least_m))
    square_m = next(decade_m * each for each in (1, 2, 5, 10) if decade_m * each >= least_m)
    step, datum = square_m / pixel_m, lens.pixel_at(0)
    for axis in (0, 1):
        for at in np.arange(datum[axis] % step, screen[axis], step).tolist():
            ends: list[Pixel] = [(end, at) if axis else (at, end) for end in (0, screen[1 - axis])]
            is_datum = abs(at - datum[axis]) < 1
            draw.add_line(ends[0], ends[1], packed(_CENTRELINE if is_datum else _RULING))
    return square_m
