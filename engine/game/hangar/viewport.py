"""The view of the aircraft, and all that the mouse does in it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise

from imgui_bundle import imgui

from components.base.math.vectors import DOWN, FORWARD, RIGHT, ZERO, Vec
from components.structure.hull import Hull
from engine.game.hangar.board.board import Board
from engine.game.hangar.board.dragging import Drag, grip_at
from engine.game.hangar.board.grips import Grip, grips_of, mover
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.hangar.plans.placing import Placing
from engine.hangar.plans.store import VIEWS
from systems.render.graphics.window import Window
from systems.render.hangar import marks, theme, widgets
from systems.render.hangar.orbit import ANGLES_RAD, Lens, Pixel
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
class Tool:
    """It brings out the board, plan or no plan. Places are a `Placing`'s."""

    on_click: Callable[[complex], object] | None = None
    on_drag: Callable[[complex, bool], object] | None = None
    """It is given how far, and whether that is the end."""
    pins_m: list[complex] = field(default_factory=list)
    placing: Placing | None = None
    """Shown in place of the one that is kept."""


@dataclass
class Pointing:
    """What the open tab wants of the view in this frame."""

    on_click: Callable[[list[tuple[int, Vec]]], object]
    """It is given the parts under the mouse, nearest first, and where each was met."""
    handle: Handle | None = None
    lit: list[int] = field(default_factory=list)
    lines_m: list[tuple[Vec, Vec]] = field(default_factory=list)
    reshapes: bool = False
    """On the board, the parts that are lit have grips in place of the handle."""
    tool: Tool | None = None
    is_bare: bool = False
    """The aircraft is shown with no plan and no marks."""
    is_square_on: bool = False
    """Top, Side and Front have no perspective, plan or no plan. The only outlines are `lines_m`."""


class Viewport:
    def __init__(self, editing: Editing, model: DisplayModel, window: Window) -> None:
        self._editing, self.model, self.orbit = editing, model, editing.orbit
        self.board = Board(editing, window)
        self.grips: list[Grip] = []
        self._held: Drag | None = None
        self._is_spent = False
        """The drag was called off, and the button is still down."""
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
            draw = imgui.get_window_draw_list()
            draw.channels_split(2)
            draw.channels_set_current(1)  # over the board
            self._show_buttons()
            draw.channels_set_current(0)
            imgui.set_cursor_screen_pos((left, top))
            imgui.invisible_button("##view", (max(width, 1), height - px(12).x), _ANY_BUTTON)
            placing = self._editing.plans.views.get(self.orbit.angle)
            is_wanted = bool(
                pointing.tool or pointing.is_square_on or (placing and placing.is_shown)
            )
            is_flat = is_wanted and self.orbit.angle in VIEWS and not pointing.is_bare
            if is_flat and pointing.reshapes:
                pointing = replace(pointing, handle=None)
            aim = partial(self._aim, (left + width / 2, top + 0.42 * height), screen.y, is_flat)
            self._zoom(aim)
            self._find_grips(pointing)
            self._steer(pointing)
            aim()
            if is_flat:
                self._draw_board(box, pointing, placing)
            else:
                self.board.put_away()
            if not pointing.is_bare:
                self._draw(pointing, cg_m, neutral_m)
            draw.channels_merge()

    def call_off_drag(self) -> bool:
        """Returns whether there was one."""
        held, self._held = self._held, None
        self._is_spent = held is not None
        return self._is_spent

    def _aim(self, middle: Pixel, height: float, is_flat: bool) -> None:
        self.lens = Lens(self.orbit.shot(), middle, height, self.orbit.away_m if is_flat else None)

    def _zoom(self, aim: Callable[[], None]) -> None:
        """On the board, what is under the mouse stays there."""
        aim()
        if imgui.is_item_hovered() and (wheel := imgui.get_io().mouse_wheel):
            before = self.lens
            self.orbit.zoom(2 * wheel, bool(before.flat_depth_m))  # the backend halves each notch
            aim()
            if before.flat_depth_m:
                by_m = before.flat_m_at(_mouse()) - self.lens.flat_m_at(_mouse())
                self.orbit.slide(before.axes[0] * by_m.real + before.axes[1] * by_m.imag)
                aim()

    def _find_grips(self, pointing: Pointing) -> None:
        parts, self.grips = self.model.parts, []
        if self._can_reshape(pointing):
            sight = self.lens.shot.ahead
            self.grips = [
                grip for lit in pointing.lit for grip in grips_of(parts[lit], parts, sight)
            ]

    def _can_reshape(self, pointing: Pointing) -> bool:
        is_draft = not (self._editing.trial or self._editing.workbench.problem)
        return bool(self.lens.flat_depth_m and pointing.reshapes and is_draft)

    def _take_hold(self, pointing: Pointing) -> Drag | None:
        """Of a grip, or else of the whole of the part that is picked."""
        if not self._can_reshape(pointing):
            return None
        grip, parts = grip_at(_mouse(), self.grips, self.lens), self.model.parts
        for part, at_m in () if grip else self._under(_mouse()):
            if part in pointing.lit:
                grip = grip or Grip("", part, at_m, mover(parts[part], parts))
        return grip and Drag(self._editing, grip, self.lens, _mouse())

    def _draw_board(self, box: Box, pointing: Pointing, placing: Placing | None) -> None:
        lens, held, tool = self.lens, self._held, pointing.tool or Tool()
        parts = (held and held.parts) or self.model.parts
        outlined = [] if pointing.is_square_on else parts
        is_solid = pointing.is_square_on and not (placing and placing.is_shown)
        self.board.draw(box, lens, tool.placing or placing, outlined, pointing.lit, is_solid)
        pins = [lens.pixel_at(pin_m) for pin_m in tool.pins_m]
        is_hovered = imgui.is_item_hovered()
        pins += [_mouse()] if tool.on_click and is_hovered and len(pins) < 2 else []
        for start, end in pairwise(pins):
            imgui.get_window_draw_list().add_line(start, end, theme.packed(RED))
        for pin in pins:
            marks.pin(pin)
        near = held.grip if held else grip_at(_mouse(), self.grips, lens) if is_hovered else None
        grips = self.grips
        if held and held.parts:
            grips = [
                grip
                for lit in pointing.lit
                for grip in grips_of(parts[lit], parts, lens.shot.ahead)
            ]
            held.describe()
        for grip in grips:
            marks.grip(lens.pixel_at(lens.flat_m(grip.at_m)), bool(near and near.name == grip.name))
        if near and not held:
            x, y = _mouse()
            marks.tag((x, y - px(26).x), theme.legible(near.name), AMBER)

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
        is_flat = bool(self.lens.flat_depth_m)
        tool = pointing.tool if is_flat and pointing.tool else Tool()
        is_let_go = imgui.is_item_deactivated() and imgui.is_mouse_released(_LEFT)
        dragged = imgui.get_mouse_drag_delta(_LEFT)
        has_moved = bool(dragged.x or dragged.y) and imgui.is_mouse_pos_valid()
        if imgui.is_item_activated() and imgui.is_mouse_down(_LEFT):
            self._axis = self._axis_under_mouse(handle)
            self._held = self._take_hold(pointing)
        if self._is_spent:
            pass
        elif self._axis and handle:
            self._drag(handle, self._axis)
        elif self._held and (self._held.grip.name or dragged.x or dragged.y):
            if imgui.is_mouse_pos_valid():
                self._held.follow(self.lens, _mouse())
            if is_let_go:
                self._held.let_go()
        elif tool.on_drag and has_moved and (imgui.is_item_active() or is_let_go):
            tool.on_drag(complex(dragged.x, dragged.y) * self.lens.pixel_m(ZERO), is_let_go)
        elif imgui.is_item_active() and imgui.is_mouse_dragging(_LEFT) and not is_flat:
            turn_rad = io.mouse_delta * (_SWING_RAD / io.display_size.y)
            self.orbit.swing(turn_rad.x, -turn_rad.y)
        elif imgui.is_item_active() and any(map(imgui.is_mouse_dragging, (_LEFT, _RIGHT, _MIDDLE))):
            (right, down), pixel_m = self.lens.axes, self.lens.pixel_m(self.orbit.middle_m)
            self.orbit.slide((right * io.mouse_delta.x + down * io.mouse_delta.y) * -pixel_m)
        elif is_let_go and not has_moved and imgui.is_mouse_pos_valid():
            if tool.on_click:
                tool.on_click(self.lens.flat_m_at(_mouse()))
            else:
                pointing.on_click(self._under(_mouse()))
        if not imgui.is_mouse_down(_LEFT):
            self._axis, self.dragged_m, self._held, self._is_spent = None, ZERO, None, False

    def _under(self, pixel: Pixel) -> list[tuple[int, Vec]]:
        eye_m, ray = self.lens.ray_start_m(pixel, 2 * self.model.size_m), self.lens.ray(pixel)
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
        is_named = not self.lens.flat_depth_m  # or their flags would hide the plan
        if neutral_m and (at := pixel_of(neutral_m)):
            marks.neutral_point(at, is_named)
        if cg_m and (at := pixel_of(cg_m)):
            marks.centre_of_gravity(at, is_named)
        if handle := pointing.handle:
            lit = self._axis or self._axis_under_mouse(handle)
            for name, (start, end) in self._arrows(handle.at_m + self.dragged_m).items():
                marks.arrow(start, end, name, _AXES[name][1], name == lit)
                if name == self._axis:
                    words = f"{1000 * sum(self.dragged_m):+z.0f} mm"
                    marks.tag((end[0], end[1] - px(24).x), words, AMBER)


def _mouse() -> Pixel:
    at = imgui.get_mouse_pos()
    return at.x, at.y
