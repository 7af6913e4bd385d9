"""The tab that puts lettering and pictures on the airframe."""

import math
from functools import partial
from pathlib import Path
from typing import NamedTuple

from imgui_bundle import imgui

from aircraft.assembly import Placed
from aircraft.edits.decals import put_decal
from aircraft.edits.values import Json
from aircraft.value_paths import json_of
from components.base.math.scalars import clamp
from components.base.math.vectors import Vec
from components.base.storage.attachments import name_of
from components.base.storage.pictures import attach_picture
from components.structure.decals import Decal, Decals
from components.structure.hull import Hull
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.picker import Picker
from engine.game.hangar.tabs.forms import Form, whole_slot
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.tabs.typed_values import number_from, text_of
from engine.game.hangar.viewport import Pointing
from engine.game.shell.loop import Loop
from systems.render.hangar import widgets
from systems.render.models.decals.applying import triangles_m
from systems.render.models.decals.artwork import Design, artwork_of
from systems.render.models.decals.landing import side_at
from systems.render.ui.inks import AMBER, RED

_PICTURE_HELP = "A PNG with a clear background is best. A copy of it goes with the aircraft."
_LOGARITHMIC = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.no_round_to_format


class _Key(NamedTuple):
    part: str
    place: int


class DecalsTab(Tab):
    name, place = "Decals", 90

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._typed = ""
        self._new: Decal | None = None
        """It waits for a click on the airframe."""
        self._chosen: _Key | None = None
        self._workbench = editing.workbench

    @property
    def _decals(self) -> dict[_Key, Decal]:
        return {
            _Key(entity.id, place): decal
            for entity in self.editing.shown.entities
            for place, decal in enumerate((entity.get(Decals) or Decals()).items)
        }

    def cancel(self) -> bool:
        was_busy = bool(self._new or self._chosen)
        self._new = self._chosen = self.editing.trial = None
        return was_busy

    def show(self, elapsed_s: float) -> None:
        if self._workbench is not self.editing.workbench:
            self._workbench, self._chosen = self.editing.workbench, None
        self._show_adding()
        if decals := self._decals:
            widgets.heading("On the aircraft")
        for key, decal in decals.items():
            with widgets.scope(key):
                if widgets.row(_title(decal), f"{key.part}, {decal.side}", key == self._chosen):
                    self._new, self._chosen = None, None if key == self._chosen else key
        if (models := self.loop.renderer.models) and models.problems:
            widgets.note(models.problems[0], RED)
        if self._chosen and self._chosen in decals:
            with widgets.scope(self._chosen):
                self._show_chosen(self._chosen, decals[self._chosen])
        else:
            self._chosen = None

    def pointing(self) -> Pointing:
        """Nothing is lit or marked, since that would hide the decals."""
        return Pointing(self._put_on, is_bare=True)

    def _show_adding(self) -> None:
        widgets.heading("Add")
        hint, width = "Type some lettering", 2 * widgets.share(3)
        typed, is_entered = widgets.live_box("lettering", self._typed, hint, width)
        if typed != self._typed or is_entered:
            self._typed, self._new = typed, None
            with self.editing.attempt():
                if typed.strip():
                    self._begin({"text": typed.strip()})
        imgui.same_line()
        if widgets.button("A picture…", width=widgets.FILL):
            self.editing.card = Picker("Decal", _PICTURE_HELP, self._choose).show
        if self._new:
            widgets.note(f"Now click the airframe, where {_title(self._new)} should go.", AMBER)

    def _choose(self, path: Path) -> None:
        self._typed = ""
        self._begin({"picture": attach_picture(path)})

    def _begin(self, values: Json) -> None:
        self._new, self._chosen = Decal.parse(values, "The decal"), None

    def _show_chosen(self, key: _Key, decal: Decal) -> None:
        imgui.separator()
        widgets.note("Click the airframe to move it there.")
        most_mm = 1000 * clamp(self.model.size_m / 2, 0.01, 50)
        limits_mm = max(most_mm / 200, 1), most_mm
        width = widgets.share(3)
        size_mm = widgets.slider(
            "Height", 1000 * decal.height_m, *limits_mm, "", _LOGARITHMIC, width
        )
        self._follow_slider(key, decal, "height_m", float(f"{size_mm / 1000:.3g}"), "m")
        turn_deg = math.remainder(decal.turn_deg, 360)
        turn_deg = widgets.slider("Turn", turn_deg, -180, 180, "", width=width)
        self._follow_slider(key, decal, "turn_deg", round(turn_deg), "°")
        hidden = ["picture", "height_m", "turn_deg"]
        hidden += ["text", "colour", "outline"] if decal.picture else []
        hidden += [] if decal.picture and decal.both_sides else ["mirror_copy"]
        Form(None, {}).fields(Decal, whole_slot(json_of(decal), (), self._replace), but=hidden)
        homes = (p for p in self.model.parts if p.entity.id == key.part and not p.is_twin)
        if home := next(homes, None):
            words = ", ".join(f"{at_m:z.3f}" for at_m in home.part.origin_m + Vec(*decal.at_m))
            widgets.note(f"At is measured from {home.part.name}. From the datum it is {words} m.")
        if widgets.button("Copy", "Then click where the copy should go."):
            self._new, self._chosen = decal, None
        imgui.same_line()
        if widgets.button("Take it off"):
            self.editing.edit(put_decal, *key, None)
            self._chosen = None
        imgui.same_line()
        if decal.picture and widgets.button("Change the picture"):
            swap = partial(self._swap, key, json_of(decal))
            self.editing.card = Picker("Decal", _PICTURE_HELP, swap).show
        imgui.new_line()

    def _swap(self, key: _Key, values: Json, path: Path) -> None:
        self.editing.edit(put_decal, *key, values | {"picture": attach_picture(path)})

    def _follow_slider(self, key: _Key, decal: Decal, name: str, value: float, unit: str) -> None:
        """It is a trial until it is let go, so that it is one step to undo. A box is beside it."""
        editing, values = self.editing, json_of(decal)
        if imgui.is_item_edited() and value != getattr(decal, name):
            editing.try_out(lambda data: put_decal(data, *key, values | {name: value}))
        if imgui.is_item_deactivated():
            editing.keep_trial()
        imgui.same_line()
        if typed := widgets.text_box(name, text_of(getattr(decal, name)), unit=unit):
            self._replace(values | {name: number_from(typed, unit)})

    def _replace(self, values: Json) -> None:
        with self.editing.attempt():
            if key := self._chosen:
                self.editing.edit(put_decal, *key, json_of(Decal.parse(values, "The decal")))

    def _put_on(self, hits: list[tuple[int, Vec]]) -> None:
        editing, models, old = self.editing, self.loop.renderer.models, self._chosen
        decal = self._decals.get(old) if old else self._new
        if not (hits and models and decal):
            return
        part, at_m = hits[0]
        name = self.model.parts[part].entity.id
        home = next(p for p in self.model.parts if p.entity.id == name and not p.is_twin)
        side = side_at(at_m, editing.orbit.shot().ahead, triangles_m(models.pieces[part]))
        values = json_of(decal) | {"side": side, "at_m": _rounded(at_m - home.part.origin_m)}
        with editing.attempt():
            if not old and "height_m" not in values:
                values["height_m"] = _usual_height_m(decal, home, side, self.model.size_m)
                values["both_sides"] = side in ("left", "right")
            stays = old is not None and old.part == name
            place = old.place if old and stays else sum(key.part == name for key in self._decals)

            def put(data: Json) -> Json:
                data = put_decal(data, *old, None) if old and not stays else data
                return put_decal(data, name, place, values)

            if editing.edit(put):
                self._typed, self._new, self._chosen = "", None, _Key(name, place)


def _title(decal: Decal) -> str:
    return decal.text or name_of(decal.picture or "")


def _rounded(at_m: Vec) -> list[float]:
    return [round(each_m, 4) + 0 for each_m in at_m]


def _usual_height_m(decal: Decal, placed: Placed, side: str, size_m: float) -> float:
    """So that it fits that part with room to spare."""
    length_m = depth_m = size_m / 10
    if panel := placed.panel:
        length_m, depth_m = panel.span_m, panel.chord_m(0.5)
        if not placed.is_level_panel:
            length_m, depth_m = depth_m, length_m
    elif hull := placed.entity.get(Hull):
        length_m, depth_m = hull.size_m[0] / 2, min(hull.size_m[1:])
        length_m = length_m if side in ("left", "right") else depth_m
    width, height = artwork_of(Design.of(decal)).size
    return clamp(float(f"{min(0.7 * length_m / width, 0.5 * depth_m / height):.2g}"), 0.001, 50)
