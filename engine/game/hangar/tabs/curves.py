"""The tab on which a surface's lift and drag curves are dragged into shape."""

from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from aircraft.airfoils.library import airfoil_names
from aircraft.edits.values import set_at
from aircraft.naca import digits_of, is_naca
from components.aero.airfoil import Airfoil
from components.aero.surface import Surface
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.tabs.tab import Tab
from engine.game.shell.loop import Loop
from engine.hangar.curves import DRAG, LIFT, bent
from systems.physics.wings.sections import polars_of
from systems.render.hangar import theme, widgets
from systems.render.hangar.plot import curve_plot
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER, BLUE

_PLOTS = {LIFT: ("Lift coefficient", AMBER), DRAG: ("Drag coefficient", BLUE)}
_USUAL_REYNOLDS = 2e5


class _Drag(NamedTuple):
    column: int
    alpha_deg: float
    by: float


class CurvesTab(Tab):
    name, place = "Curves", 30

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._reynolds, self._reach_deg, self._bends_all = _USUAL_REYNOLDS, 4.0, True
        self._drag: _Drag | None = None

    def show(self, elapsed_s: float) -> None:
        editing = self.editing
        panels = {placed.entity.id: placed.panel for placed in self.model.parts if placed.panel}
        name = str(editing.selected)
        if name not in panels or name not in editing.written:
            widgets.note("Pick a surface." if panels else "This aircraft has no surfaces.")
            editing.selected = next((n for n in panels if widgets.row(n)), editing.selected)
            return
        airfoil = panels[name].airfoil
        place = self._choose(name, airfoil)
        only = None if self._bends_all else place
        height = max(imgui.get_content_region_avail().y / 2 - px(44).x, px(120).x)
        for column, (title, ink) in _PLOTS.items():
            curves = [np.array(polar.points)[:, [0, column]] for polar in polars_of(airfoil)]
            held = None
            if (drag := self._drag) and drag.column == column:
                table = bent(airfoil, *drag, self._reach_deg, only)
                held = np.array(table["polars"][place]["points"])[:, [0, column]]
                if not imgui.is_mouse_down(0):
                    self._drag = None
                    self._put(name, table if drag.by else None)
            widgets.heading(title)
            if pulled := curve_plot(title, curves, place, held, ink, height):
                self._drag = _Drag(column, *pulled)

    def _choose(self, name: str, airfoil: Airfoil) -> int:
        """Returns which of its polars is in front."""
        entity, polars = self.editing.entity, polars_of(airfoil)
        given = surface.airfoil if entity and (surface := entity.get(Surface)) else None
        widgets.label("Airfoil")
        chosen = given if isinstance(given, str) else "Its own" if given else "Default"
        self._put(name, widgets.choice("airfoil", chosen, airfoil_names()))
        self._put(name, _typed_naca(chosen))
        numbers = {f"{polar.reynolds:,.0f}".replace(",", " "): polar.reynolds for polar in polars}
        place = int(np.argmin([abs(np.log(p.reynolds / self._reynolds)) for p in polars]))
        if len(polars) > 1:
            widgets.label("Reynolds", "A table has a pair of curves for each Reynolds number.")
            shown = next(words for words, each in numbers.items() if each == polars[place].reynolds)
            if picked := widgets.choice("reynolds", shown, list(numbers), px(130).x):
                self._reynolds = numbers[picked]
            imgui.same_line()
            self._bends_all = imgui.checkbox("Bend all", self._bends_all)[1]
        widgets.label("Reach", "How far to each side a point takes its neighbours along.")
        imgui.set_next_item_width(widgets.FILL)
        self._reach_deg = imgui.slider_float("##reach", self._reach_deg, 0, 20, "%.0f°")[1]
        widgets.note("Drag a point up or down. The library's airfoil stays as it is.", theme.DIM)
        return place

    def _put(self, name: str, airfoil: object) -> None:
        if airfoil:
            steps = ("entities", self.editing.written[name][0], "surface", "airfoil")
            self.editing.edit(set_at, steps, airfoil)


def _typed_naca(chosen: str) -> str | None:
    widgets.label("NACA", "Any four digits: camber, its place and thickness.")
    shown = str(digits_of(chosen)) if is_naca(chosen) else ""
    typed = widgets.text_box("naca", shown, "such as 4412")
    return typed and f"naca{typed.strip().lower().removeprefix('naca').strip()}"
