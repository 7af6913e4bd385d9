"""The tab that puts a plan or a photograph behind a view, to scale."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from aircraft.edits.lofting import add_station
from aircraft.edits.tracing import add_tip_panel
from components.base.errors import InputError
from components.base.math.vectors import dot
from components.structure.hull import Hull
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing, News
from engine.game.hangar.picker import Picker
from engine.game.hangar.tabs.plan.sighting import SIGHTINGS, lined_up
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.tabs.typed_values import number_from
from engine.game.hangar.viewport import Pointing, Tool
from engine.game.shell.loop import Loop
from engine.hangar.plans.placing import Placing
from engine.hangar.plans.store import VIEWS
from systems.render.hangar import theme, widgets
from systems.render.hangar.orbit import Lens
from systems.render.ui.inks import AMBER, WHITE

_SCALE, _LINE_UP, _SLIDE = _TOOLS = ("Scale", "Line up", "Slide")
_HELPS = {
    _SCALE: "Click two points on the picture, and type how far apart they really are.",
    _LINE_UP: "Two clicks turn the picture, and put its nose on the aircraft's.",
    _SLIDE: "Drag the picture into place.",
}


class PlanTab(Tab):
    name, place = "Plan", 70

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._tool = ""
        self._spots: list[complex] = []
        self._unkept: Placing | None = None
        """While it is being dragged, or its slider is."""
        self._subject: object = None
        self._wants_keys = False
        if self._view not in VIEWS:
            self._look(next(iter(editing.plans.views), VIEWS[0]))

    @property
    def _view(self) -> str:
        return self.editing.orbit.angle

    @property
    def _placing(self) -> Placing | None:
        return self.editing.plans.views.get(self._view)

    @property
    def _lens(self) -> Lens:
        return Lens(self.editing.orbit.shot(), (0, 0), 1)

    def cancel(self) -> bool:
        was_busy = bool(self._tool)
        self._take_up("")
        return was_busy

    def show(self, elapsed_s: float) -> None:
        plans, width = self.editing.plans, widgets.share(len(VIEWS))
        if (subject := (plans, self._view, self._placing and self._placing.file)) != self._subject:
            self._subject = subject
            self.cancel()
        for view in VIEWS:
            if widgets.button(f"{view} view", is_lit=view == self._view, width=width):
                self._look(view)
            imgui.same_line()
        imgui.new_line()
        if self._view not in VIEWS:
            widgets.note("Choose the view that the picture shows.")
            return
        self._show_file()
        if placing := self._placing:
            self._show_tools(placing)
            self._show_values(placing)
        self._show_tracing()

    def pointing(self) -> Pointing:
        pointing, placing = super().pointing(), self._placing
        pointing.tool = tool = Tool(placing=self._unkept)
        if placing and self._tool:
            pointing.reshapes, pointing.handle = False, None
            tool.pins_m = [placing.place_m(spot) for spot in self._spots]
            tool.on_click = None if self._tool == _SLIDE else partial(self._pin, placing)
            tool.on_drag = partial(self._slide_plan, placing) if self._tool == _SLIDE else None
        return pointing

    def _look(self, view: str) -> None:
        self.editing.orbit.look(view, self.model.middle_m, self.model.size_m)

    def _take_up(self, tool: str) -> None:
        self._tool, self._spots, self._unkept = tool, [], None

    def _put(self, placing: Placing | None) -> None:
        self._unkept = None
        self.editing.plans.put(self._view, placing)

    def _change(self, change: Callable[[], Placing | None]) -> bool:
        """Returns whether it could be done."""
        with self.editing.attempt():
            self._put(change())
            return True
        return False

    def _show_file(self) -> None:
        plans, placing = self.editing.plans, self._placing
        if placing:
            widgets.text(widgets.shortened(placing.name, theme.px(320).x))
            if widgets.cross("Take the picture away from this view."):
                self._change(lambda: None)
        else:
            widgets.note(f"Put a plan or a photograph behind the {self._view.lower()} view.")
        if widgets.button("Choose a picture", is_lit=not placing):
            help = "A scan or a photograph, such as a PNG, JPEG or TIFF. A copy of it is kept."
            self.editing.card = Picker("Plan", help, partial(self._choose, self._view)).show
        imgui.same_line()
        help = "Takes back the last change to a picture. Ctrl+Z is for the aircraft."
        if widgets.button("Put back", help, is_enabled=plans.can_undo):
            with self.editing.attempt():
                plans.undo()
        sheets = {other.file: (view, other) for view, other in reversed(plans.views.items())}
        for view, other in () if placing else sheets.values():
            help = "For a sheet with several views on it. They share its scale."
            if widgets.button(f"Use the {view.lower()} view's sheet", help):
                shared = partial(other.changed, turn_deg=0, is_mirrored=False, is_shown=True)
                if self._change(shared):
                    self._take_in()

    def _choose(self, view: str, path: Path) -> None:
        self._look(view)
        middle_m = self._lens.flat_m(self.model.middle_m)
        self.editing.plans.choose(view, path, middle_m, self.model.size_m)
        self._take_in()

    def _take_in(self) -> None:
        """The whole picture, however large it has become."""
        if placing := self._placing:
            (right, down), middle_m = self._lens.axes, placing.place_m(0)
            depth_m = self._lens.shot.ahead * dot(self.model.middle_m, self._lens.shot.ahead)
            size_m = max(0.8 * placing.width_m, self.model.size_m)
            self.editing.orbit.take_in(
                depth_m + right * middle_m.real + down * middle_m.imag, size_m
            )

    def _show_tools(self, placing: Placing) -> None:
        widgets.heading("Fit it to the aircraft")
        width = widgets.share(len(_TOOLS))
        for tool in _TOOLS:
            if widgets.button(tool, _HELPS[tool], tool == self._tool, placing.is_shown, width):
                self._take_up("" if tool == self._tool else tool)
            imgui.same_line()
        imgui.new_line()
        if self._tool == _SCALE and len(self._spots) == 2:
            self._ask_distance(placing)
        elif self._tool:
            widgets.note(f"{self._prompt()} Esc stops.", WHITE)
        elif not placing.is_scaled:
            widgets.note("It isn't to scale yet. Press Scale.", AMBER)
        if placing.paper_m and not placing.is_scaled:
            help = (
                "The file gives its paper's size. That is the scale if the plan is drawn full size."
            )
            if widgets.button(f"It is full size, {1000 * placing.paper_m:.0f} mm wide", help):
                self._resize(partial(placing.sized, placing.paper_m))

    def _prompt(self) -> str:
        if self._tool == _SLIDE:
            return _HELPS[_SLIDE]
        if self._tool == _SCALE:
            first = "Click one end of a length that you know, such as the span."
            return "Now click its other end." if self._spots else first
        sighting = SIGHTINGS[self._view]
        return (
            f"Now click {sighting.second}."
            if self._spots
            else f"Click {sighting.first} in the picture."
        )

    def _ask_distance(self, placing: Placing) -> None:
        first, second = self._spots
        widgets.label("Real distance")
        if self._wants_keys:
            self._wants_keys = False
            imgui.set_keyboard_focus_here()
        if typed := widgets.text_box("distance", "", "such as 1400 mm or 55 in", unit="m"):
            self._resize(lambda: placing.scaled(first, second, _number(typed, "m")))

    def _resize(self, change: Callable[[], Placing]) -> None:
        if self._change(change):
            self.editing.news = News()
            self._take_up("")
            self._take_in()

    def _show_values(self, placing: Placing) -> None:
        widgets.label(
            "Picture's width", "The real length that the whole picture's width stands for."
        )
        if typed := widgets.text_box("width", f"{placing.width_m:.5g}", unit="m"):
            self._resize(lambda: placing.sized(_number(typed, "m")))
        widgets.label("Turn", "Clockwise.")
        width = widgets.share(3)
        if turn := widgets.text_box("turn", f"{placing.turn_deg:z.5g}", width=width, unit="°"):
            self._change(lambda: placing.turned(_number(turn, "°")))
        imgui.same_line()
        if widgets.button("+90°", width=width):
            self._change(partial(placing.turned, placing.turn_deg + 90))
        imgui.same_line()
        if widgets.button("Mirror", "It stays lined up.", placing.is_mirrored, width=width):
            self._change(partial(placing.mirrored, self._lens.flat_m(SIGHTINGS[self._view].way)))
        shown = self._unkept or placing
        strength = widgets.slider("Picture", 100 * shown.strength, 0, 100, "%.0f%%") / 100
        if imgui.is_item_active():
            self._unkept = placing.changed(strength=round(strength, 2))
        elif imgui.is_item_deactivated():
            self._change(lambda: shown)
        widgets.label("Show it", "In this view, whichever tab is open.")
        if imgui.checkbox("##shown", placing.is_shown)[0]:
            self._take_up("")
            self._change(partial(placing.changed, is_shown=not placing.is_shown))

    def _show_tracing(self) -> None:
        editing = self.editing
        widgets.heading("Trace it")
        editing.solidity = (
            widgets.slider("Aircraft", 100 * editing.solidity, 0, 100, "%.0f%%") / 100
        )
        widgets.note(
            "Click a part, and drag it or its rings onto the picture. Drag the paper to move "
            "about, and roll the wheel to come closer. Masses stay as they are."
        )
        placed = next((p for p in self.model.parts if p.entity.id == editing.selected), None)
        is_continued = any(p.entity.continues == editing.selected for p in self.model.parts)
        if placed and placed.panel and not is_continued:
            help = "For a crank, or a change of taper."
            is_pressed = widgets.button("Add a panel at its tip", help)
            if is_pressed and editing.edit(add_tip_panel, placed.part.index):
                editing.selected = list(editing.written)[-1]
        elif placed and placed.entity.get(Hull) and widgets.button("Add a station"):
            editing.edit(add_station, placed.part.index)

    def _pin(self, placing: Placing, place_m: complex) -> None:
        """A third click moves the nearer pin."""
        spot = placing.spot(place_m)
        if len(self._spots) == 2:
            self._spots.remove(min(self._spots, key=lambda pin: abs(pin - spot)))
        self._spots.append(spot)
        self._wants_keys = len(self._spots) == 2
        if self._tool == _LINE_UP and len(self._spots) == 2:
            spots, parts = self._spots, self.model.parts
            self._take_up("")
            if self._change(partial(lined_up, placing, self._view, self._lens, spots, parts)):
                self._look(self._view)

    def _slide_plan(self, placing: Placing, by_m: complex, is_let_go: bool) -> None:
        with self.editing.attempt():
            self._unkept = placing.slid(by_m)
            if is_let_go:
                self._put(self._unkept)


def _number(typed: str, unit: str) -> float:
    number = number_from(typed.replace("°", ""), unit)
    if not isinstance(number, int | float):
        example = "1.4 m, 1400 mm or 55 in" if unit == "m" else "90"
        raise InputError(f"{typed!r} isn't clearly a number. Type one such as {example}.")
    return float(number)
