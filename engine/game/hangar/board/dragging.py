"""A grip in the hand. The aircraft changes only when it is let go, as one step to undo."""

import math
from contextlib import suppress

from imgui_bundle import imgui

from aircraft.assembly import Placed, assemble
from aircraft.edits.values import checked
from components.base.errors import InputError
from components.base.math.vectors import ZERO
from engine.game.hangar.board.grips import Grip, measures
from engine.game.hangar.editing import Editing
from systems.render.hangar import marks
from systems.render.hangar.orbit import Lens, Pixel
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER

_REACH = 10  # pixels
_SLACK = 2  # pixels that the hand may stray across the way that it drags


def grip_at(pixel: Pixel, grips: list[Grip], lens: Lens) -> Grip | None:
    """The nearest within reach. Of those that coincide, it is the first."""
    gaps = [round(math.dist(pixel, lens.pixel_at(lens.flat_m(grip.at_m)))) for grip in grips]
    return grips[gaps.index(min(gaps))] if gaps and min(gaps) <= px(_REACH).x else None


class Drag:
    def __init__(self, editing: Editing, grip: Grip, lens: Lens, pixel: Pixel) -> None:
        self._editing, self.grip, self._start_m = editing, grip, lens.flat_m_at(pixel)
        self._source = editing.workbench.source
        self._by_m = ZERO
        self.parts: list[Placed] | None = None
        """As they would be, at the last place that gave a valid aircraft."""

    def follow(self, lens: Lens, pixel: Pixel) -> None:
        moved_m, (right, down) = lens.flat_m_at(pixel) - self._start_m, lens.axes
        across_m, down_m = moved_m.real, moved_m.imag
        if min(abs(across_m), abs(down_m)) < (px(_SLACK).x + 0.1) * lens.pixel_m(ZERO):
            across_m, down_m = (across_m, 0) if abs(across_m) > abs(down_m) else (0, down_m)
        by_m = right * round(across_m, 4) + down * round(down_m, 4)
        if by_m != self._by_m:
            with suppress(InputError):
                self.parts = assemble(checked(self.grip.change(self._source, by_m)), slot=0)
                self._by_m = by_m

    def describe(self) -> None:
        at, words = imgui.get_window_pos() + imgui.get_window_size() * imgui.ImVec2(0.6, 0), ""
        if self.parts and self.grip.name:
            words = measures(self.parts[self.grip.part])
        elif self.parts:
            moves = (f"{n} {1000 * m:+.0f} mm" for n, m in zip("XYZ", self._by_m) if abs(m) > 1e-9)
            words = " · ".join(moves)
        if words:
            marks.tag((at.x, at.y + px(58).x), words, AMBER)

    def let_go(self) -> None:
        if any(self._by_m) and self._source is self._editing.workbench.source:
            self._editing.edit(self.grip.change, self._by_m)
