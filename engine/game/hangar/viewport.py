"""The view of the aircraft, and all that the mouse does in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

from imgui_bundle import imgui

from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, Vec
from components.structure.hull import Hull
from engine.game.hangar.display_model import DisplayModel
from systems.render.hangar import marks, theme, widgets
from systems.render.hangar.orbit import ANGLES_RAD, Lens, Orbit, Pixel
from systems.render.hangar.parts import PartsView
from systems.render.hangar.theme import px
from systems.render.hangar.widgets import Box
from systems.render.ui.inks import AMBER, BLUE, GREEN, RED

_AXES = {"X": (FORWARD, RED), "Y": (RIGHT, GREEN), "Z": (DOWN, BLUE)}
_SWING_RAD = 5.0  # for a drag across the window's height
_ANY_BUTTON = imgui.ButtonFlags_.mouse_button_mask_
_LEFT, _RIGHT, _MIDDLE = range(3)
_HELP = "Drag to turn it, right-drag to slide it, and roll the wheel to come closer."


@dataclass
class Handle:
    """A point that has arrows to drag it by."""

    at_m: Vec
    move: Callable[[Vec], object]


@dataclass
class Pointing:
    """What the open tab wants of the view in this frame."""

    on_click: Callable[[list[tuple[int, Vec]]], object]
    """It is given the parts under the mouse, nearest first, and where each was met."""
    handle: Handle | None = None
    lit: list[int] = field(default_factory=list)
    lines_m: list[tuple[Vec, Vec]] = field(default_factory=list)


class Viewport:
    def __init__(self, model: DisplayModel) -> None:
        self.model, self.orbit = model, Orbit()
        self.parts: PartsView | None = None
        self.is_see_through = self.shows_plots = self.plots_flaps = False
        self.dragged_m = ZERO
        """How far the handle has come. The aircraft only changes when it is let go."""
        self._axis: str | None = None
        self.look("3D")
        self.lens = Lens(self.orbit.shot(), (0, 0), 1)

    def look(self, angle: str) -> None:
        self.orbit.look(angle, self.model.middle_m, self.model.size_m)

    def show(self, box: Box, pointing: Pointing, cg_m: Vec | None, neutral_m: Vec | None) -> None:
        left, top, width, height = box
        screen = imgui.get_io().display_size
        with widgets.pane("view", box, theme.CLEAR):
            self._show_buttons()
            imgui.set_cursor_screen_pos((left, top))
            imgui.invisible_button("##view", (max(width, 1), height - px(12).x), _ANY_BUTTON)
            self._steer(pointing)
            self.lens = Lens(self.orbit.shot(), (left + width / 2, top + 0.42 * height), screen.y)
            self._draw(pointing, cg_m, neutral_m)

    def _show_buttons(self) -> None:
        with theme.inks(button=theme.CARD, button_hovered=theme.COLUMN):
            for angle in ANGLES_RAD:
                if widgets.button(angle, _HELP):
                    self.look(angle)
                imgui.same_line()
            widgets.at_right(px(174).x)
            help = "The polar, the glide, the safe centre of gravity and the servos' loads."
            self.shows_plots ^= widgets.button("Plots", help, self.shows_plots, width=px(64).x)
            imgui.same_line()
            help = "Shows what is inside. Clicking the same spot again also picks the part behind."
            is_on = self.is_see_through
            self.is_see_through ^= widgets.button("See through", help, is_on, width=px(104).x)

    def _steer(self, pointing: Pointing) -> None:
        io, handle = imgui.get_io(), pointing.handle
        if imgui.is_item_hovered():
            self.orbit.zoom(2 * io.mouse_wheel)  # the backend gives half a notch for each
        if imgui.is_item_activated() and imgui.is_mouse_down(_LEFT):
            self._axis = self._axis_under_mouse(handle)
        if self._axis and handle:
            self._drag(handle, self._axis)
        elif imgui.is_item_active() and imgui.is_mouse_dragging(_LEFT):
            turn_rad = io.mouse_delta * (_SWING_RAD / io.display_size.y)
            self.orbit.swing(turn_rad.x, -turn_rad.y)
        elif imgui.is_item_active() and any(map(imgui.is_mouse_dragging, (_RIGHT, _MIDDLE))):
            (right, down), pixel_m = self.lens.axes, self.lens.pixel_m(self.orbit.middle_m)
            self.orbit.slide((right * io.mouse_delta.x + down * io.mouse_delta.y) * -pixel_m)
        elif imgui.is_item_deactivated() and imgui.is_mouse_released(_LEFT):
            dragged = imgui.get_mouse_drag_delta(_LEFT)
            if not (dragged.x or dragged.y):
                pointing.on_click(self._under((io.mouse_pos.x, io.mouse_pos.y)))
        if not imgui.is_mouse_down(_LEFT):
            self._axis, self.dragged_m = None, ZERO

    def _under(self, pixel: Pixel) -> list[tuple[int, Vec]]:
        eye_m, ray = self.lens.shot.eye_m, self.lens.ray(pixel)
        hits = self.parts.along(eye_m, ray) if self.parts else []
        if self.is_see_through:
            hits.sort(key=lambda hit: hit[0] in self.clear_parts)
        return [(part, eye_m + ray * away_m) for part, away_m in hits]

    @property
    def clear_parts(self) -> list[int]:
        shells = (p.part.index for p in self.model.parts if p.panel or p.entity.get(Hull))
        return list(shells) if self.is_see_through else []

    def _arrows(self, at_m: Vec) -> dict[str, tuple[Pixel, Pixel]]:
        """Those that don't point at the eye."""
        start, reach_m = self.lens.pixel_of(at_m), px(64).x * self.lens.pixel_m(at_m)
        ends = {n: self.lens.pixel_of(at_m + axis * reach_m) for n, (axis, _) in _AXES.items()}
        return {
            name: (start, end)
            for name, end in ends.items()
            if start and end and math.dist(start, end) > px(20).x
        }

    def _axis_under_mouse(self, handle: Handle | None) -> str | None:
        mouse, arrows = imgui.get_mouse_pos(), self._arrows(handle.at_m) if handle else {}
        near = (n for n, (_, end) in arrows.items() if math.dist(end, list(mouse)) < px(12).x)
        return next(near, None)

    def _drag(self, handle: Handle, name: str) -> None:
        if arrow := self._arrows(handle.at_m).get(name):
            way = imgui.ImVec2(*arrow[1]) - imgui.ImVec2(*arrow[0])
            drag = imgui.get_mouse_drag_delta(_LEFT, 0)
            arrows = (drag.x * way.x + drag.y * way.y) / (way.x**2 + way.y**2)
            moved_m = round(arrows * px(64).x * self.lens.pixel_m(handle.at_m), 3)
            self.dragged_m = _AXES[name][0] * moved_m
        if imgui.is_mouse_released(_LEFT) and any(self.dragged_m):
            handle.move(self.dragged_m)

    def _draw(self, pointing: Pointing, cg_m: Vec | None, neutral_m: Vec | None) -> None:
        pixel_of, draw = self.lens.pixel_of, imgui.get_window_draw_list()
        for ends_m in pointing.lines_m:
            start, end = (pixel_of(at_m + self.dragged_m) for at_m in ends_m)
            if start and end:
                draw.add_line(start, end, theme.packed(AMBER), px(2).x)
        if neutral_m and (at := pixel_of(neutral_m)):
            marks.neutral_point(at)
        if cg_m and (at := pixel_of(cg_m)):
            marks.centre_of_gravity(at)
        if handle := pointing.handle:
            lit = self._axis or self._axis_under_mouse(handle)
            for name, (start, end) in self._arrows(handle.at_m + self.dragged_m).items():
                marks.arrow(start, end, name, _AXES[name][1], name == lit)
                if name == self._axis:
                    words = f"{1000 * sum(self.dragged_m):+z.0f} mm"
                    marks.tag((end[0], end[1] - px(24).x), words, AMBER)
