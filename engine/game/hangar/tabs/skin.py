"""The tab that puts a builder's own mesh on the aircraft, lines it up, and says what moves."""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise, product

import numpy as np
from imgui_bundle import imgui

from aircraft.bundle import Bundle
from aircraft.edits import skins
from aircraft.edits.values import Json
from aircraft.form_fields import Shape, describe
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.base.math.vectors import Vec
from components.base.storage.attachments import name_of
from components.base.tables import Floats
from components.flight.frame import ServoRef
from components.structure.skin import AXES, ROLES, Skin, SkinNode
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.importing import ask_for_mesh
from engine.game.hangar.tabs.forms import Form, whole_slot
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.viewport import Handle, Pointing
from engine.game.shell.loop import Loop
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER
from systems.skins.bones import Bone
from systems.skins.carving import Carving
from systems.skins.facets import NODE, bounds_m, numbers_of, scattered
from systems.skins.fitting import UNITS_M
from systems.skins.roles import role_of
from systems.skins.surfaces import CHANNELS

_VIEWS = ("Skin and outline", "Skin", "Parts")
_FIELDS = {field.key: field for field in describe(Skin)}
_FIELDS["scale"] = _FIELDS["scale"]._replace(shapes=(Shape("number", 0, is_low_excluded=True),))
_SPAN = _FIELDS["scale"]._replace(key="span_m", label="Span", unit="m", help="From tip to tip.")
_WAG_RAD, _WAG_RAD_S = 0.45, 2.5
_MOST_ROWS = 60

type Line = tuple[Vec, Vec]


class SkinTab(Tab):
    name, place = "Skin", 80

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._view, self._is_wagging, self._time_s = _VIEWS[0], False, 0.0
        self._node: str | None = None
        self._wanted = ""
        self._bundle: Bundle | None = None
        self._carving: Carving | None = None

    def show(self, elapsed_s: float) -> None:
        editing = self.editing
        self._follow(editing.workbench.bundle)
        skin, carving = editing.workbench.bundle.get(Skin), self._carving
        if skin is None:
            widgets.note(
                "A skin is a mesh of your own, which is drawn in place of the parts' shapes. It is "
                "cut along their hinges and breaks, and changes nothing of how they fly."
            )
            if widgets.button("Choose a mesh", is_lit=True):
                ask_for_mesh(editing)
            return
        widgets.heading(name_of(skin.file))
        widgets.note(self._news, theme.DIM if carving else AMBER)
        if widgets.button("Another mesh"):
            ask_for_mesh(editing)
        imgui.same_line()
        if widgets.button("Take it off"):
            editing.edit(skins.take_off)
        if carving:
            imgui.same_line()
            if widgets.button("Fit it again", "Finds its axes, its size and its place afresh."):
                editing.edit(skins.refit)
            self._show_views(elapsed_s)
            self._node = self._node if self._node in carving.model.nodes else None
            if self._node:
                self._show_node(carving.skin, self._node)
            else:
                self._show_placing(carving)
            for words in self._mismatches:
                widgets.note(words, AMBER)
            self._show_nodes(carving)
            self._show_kept(carving.skin)

    def _follow(self, bundle: Bundle) -> None:
        if bundle is self._bundle:
            return
        self._bundle, self._carving = bundle, None
        try:
            self._carving = carving = skins.carving_of(bundle)
        except InputError as error:
            self._news = f"{error} The parts are drawn in their own shapes."
            return
        count = len(carving.model.textures)
        self._news = f"{len(carving.model.facets):,} triangles, {count} texture{'s' * (count != 1)}"
        self._mismatches = list(skins.mismatches(bundle))
        self._outline = [line for bone in skins.bones_of(bundle) for line in _outline(bone)]
        numbers = numbers_of(carving.whole, NODE)
        self._boxes_m = {
            carving.model.nodes[number]: bounds_m(carving.whole[numbers == number])
            for number in np.unique(numbers).tolist()
        }

    def _show_views(self, elapsed_s: float) -> None:
        editing = self.editing
        widgets.label("Show", "The parts are what flies, and what hits the ground.")
        self._view = widgets.choice("show", self._view, _VIEWS) or self._view
        if self._view != "Parts":
            editing.trial = None
        elif not (editing.trial or editing.workbench.problem):
            editing.try_out(skins.take_off)
        widgets.label("Move the surfaces")
        self._is_wagging = imgui.checkbox("##wag", self._is_wagging)[1]
        self._time_s += elapsed_s
        angle_rad = _WAG_RAD * math.sin(_WAG_RAD_S * self._time_s) * self._is_wagging
        self.servos_rad = {
            ServoRef(slot=0, part=placed.part.index, control=number): (
                angle_rad if number < len(placed.panel.controls) else abs(angle_rad)
            )
            for placed in self.model.parts
            if placed.panel
            for number in range(len(placed.panel.hinged))
        }

    def _show_placing(self, carving: Carving) -> None:
        skin, edit = carving.skin, self.editing.edit
        widgets.heading("Size and place")
        for key, label in (("forward", "Its nose points"), ("up", "Its top points")):
            widgets.label(label, _FIELDS[key].help)
            if axis := widgets.choice(key, getattr(skin, key), AXES):
                edit(skins.turn, key, axis)
        widgets.label("Its unit", "If the mesh is at the model's true size.")
        unit = next((name for name, unit_m in UNITS_M.items() if unit_m == skin.scale), "")
        if picked := widgets.choice("unit", unit or "none: it is scaled", list(UNITS_M)):
            edit(skins.change, {"scale": UNITS_M[picked]})
        whole = skin.model_dump(mode="json", exclude_defaults=True)
        span_m = round(float(np.ptp(carving.whole[..., 1])), 4) if len(carving.whole) else 0.0

        def put(values: Json) -> None:
            wanted_m = values.pop("span_m", span_m)
            if wanted_m != span_m and span_m and isinstance(wanted_m, int | float):
                values["scale"] = float(f"{values['scale'] * wanted_m / span_m:.6g}")
            edit(skins.change, {key: values.get(key) for key in whole.keys() | values.keys()})

        slot, form = whole_slot(whole | {"span_m": span_m}, (), put), Form(None, {})
        for field in (_SPAN, *map(_FIELDS.get, ("scale", "stretch", "position_m", "rotation_deg"))):
            assert field
            form.show(slot.member(field, field.key, slot.written))

    def _show_nodes(self, carving: Carving) -> None:
        skin, names = carving.skin, carving.model.nodes
        widgets.heading("Nodes")
        widgets.note(
            "Click one here or on the aircraft to say what it is, or to move it.", theme.DIM
        )
        if len(names) > _MOST_ROWS:
            self._wanted = widgets.live_box("node", self._wanted, "Search")[0]
        found = [name for name in names if self._wanted.casefold() in name.casefold()]
        found.sort(key=lambda name: role_of(skin, name) == "fixed")
        with widgets.scrolled("nodes", px(min(26 * len(found), 160) + 4).x):
            for name in dict.fromkeys([*found[:_MOST_ROWS], *filter(None, [self._node])]):
                if widgets.row(name, self._job(carving, name), name == self._node):
                    self._node = None if name == self._node else name

    def _show_node(self, skin: Skin, name: str) -> None:
        def change(values: Json) -> None:
            self.editing.edit(skins.change_node, name, values)

        written = json_of((skin.nodes or {}).get(name, SkinNode()))
        widgets.heading(name)
        widgets.label("It is")
        if role := widgets.choice("role", role_of(skin, name), ROLES):
            change(written | {"role": role})
        with widgets.scope("node"):
            Form(None, {}).fields(SkinNode, whole_slot(written, (), change), ["role"])
        if widgets.button("Back to the whole skin"):
            self._node = None

    def _job(self, carving: Carving, name: str) -> str:
        role = role_of(carving.skin, name)
        if role in CHANNELS and name not in carving.jobs:
            return f"no {role} to move it"
        return "" if role == "fixed" else role

    def _show_kept(self, skin: Skin) -> None:
        if not widgets.fold("Parts that are still drawn", "", bool(skin.keep)):
            return
        for entity in self.editing.workbench.bundle.entities:
            if widgets.row(entity.id, "drawn" * (entity.id in skin.keep)):
                self.editing.edit(skins.change, {"keep": sorted({*skin.keep} ^ {entity.id})})

    def pointing(self) -> Pointing:
        if not (carving := self._carving) or self._view == "Parts":
            return Pointing(lambda _: None, is_square_on=True)
        lines_m = list(self._outline) if self._view == _VIEWS[0] else []
        assert carving.skin.position_m
        at_m = Vec(*carving.skin.position_m)
        if box_m := self._boxes_m.get(str(self._node)):
            lines_m, at_m = list(_edges(*box_m)), Vec(*((box_m[0] + box_m[1]) / 2).tolist())
        node = self._node if box_m else None
        handle = Handle(at_m, lambda by_m: self.editing.edit(skins.move, node, by_m))
        return Pointing(self._pick_node, handle, lines_m=lines_m, is_square_on=True)

    def _pick_node(self, hits: list[tuple[int, Vec]]) -> None:
        self._node = None
        if hits and (carving := self._carving) and len(self._boxes_m) > 1:
            numbers, names = numbers_of(carving.whole, NODE), carving.model.nodes

            def gap_m(name: str) -> float:
                points_m = scattered(carving.whole[numbers == names.index(name)], 6000)[:, :3]
                return float(np.linalg.norm(points_m - hits[0][1], axis=1).min())

            margin_m, at_m = 0.01 * self.model.size_m, np.array(hits[0][1])
            boxes_m = self._boxes_m.items()
            near = (
                n for n, (low, high) in boxes_m if abs(at_m.clip(low, high) - at_m).max() < margin_m
            )
            self._node = min(near, key=gap_m, default=None)


def _outline(bone: Bone) -> Iterator[Line]:
    """Of its own shape, to compare a skin with."""
    part, loops = bone.part, []
    turns_rad = np.linspace(0, math.tau, 17).tolist()
    if panel := bone.panel:
        spans = [0.0, *(stop for _, stop in panel.stretches())]
        edges = [(span, 0) for span in spans] + [(span, 1) for span in reversed(spans)]
        loops.append([panel.point(*at) for at in (*edges, edges[0])])
        loops += [[panel.hinge_point(c, span) for span in c.span] for c in panel.controls]
    elif hull := bone.hull:
        for right, down in ((1, 0), (0, 1)):
            there = [hull.point(station, right, down) for station in hull.stations]
            back = [hull.point(station, -right, -down) for station in reversed(hull.stations)]
            loops.append([*there, *back, there[0]])
    if bone.disc_m:
        loops.append([Vec(0.0, math.cos(a), math.sin(a)) * bone.disc_m for a in turns_rad])
    if bone.wheel_m:
        loops.append([Vec(math.cos(a), 0.0, math.sin(a)) * bone.wheel_m for a in turns_rad])
    return (line for loop in loops for line in pairwise(map(part.place, loop)))


def _edges(low_m: Floats, high_m: Floats) -> Iterator[Line]:
    corners_m = [Vec(*at_m) for at_m in product(*zip(low_m.tolist(), high_m.tolist()))]
    pairs = combinations(enumerate(corners_m), 2)
    return ((first, second) for (i, first), (j, second) in pairs if (i ^ j).bit_count() == 1)
