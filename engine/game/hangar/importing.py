"""Bringing in a builder's file, and the card that lists what was dropped or guessed."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from aircraft.catalogue.swapping import install
from aircraft.edits import skins
from aircraft.edits.values import Json, entity_of, index_of, set_at
from aircraft.importing.airframe.lengths import SYMBOLS
from aircraft.importing.importer import import_file
from aircraft.importing.result import Imported
from aircraft.skins.files import is_mesh, meshes_among
from aircraft.spawn import load_bundle
from aircraft.value_paths import json_of
from components.base.errors import InputError
from components.base.storage.files import read_json
from engine.game.hangar.editing import Editing
from engine.game.hangar.picker import Picker
from engine.hangar.workbench import Workbench
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER, GREEN

_KINDS = (
    "An aircraft from Propwash, RCForge, AVL, XFLR5, flow5 or OpenVSP; a mesh, for a skin; an "
    "airfoil's coordinates or polars; a propeller's table; or a thrust stand's log."
)
_MESHES = "glTF, GLB, OBJ, STL, PLY or Collada. If it is in several files, choose any one first."
_HOLDERS = {"airfoil": "surface", "propeller": "propeller", "motor": "propeller"}
"""The component that a part needs, to take each kind."""


def ask_for_file(editing: Editing, *earlier: Path) -> None:
    def read(path: Path) -> None:
        kind = _MeshArrival if is_mesh(path) and not earlier else _Arrival
        editing.card = kind(editing, *earlier, path).show

    editing.card = Picker("Import", _KINDS, read).show


def ask_for_mesh(editing: Editing, *earlier: Path) -> None:
    def read(path: Path) -> None:
        editing.card = _MeshArrival(editing, *earlier, path).show

    editing.card = Picker("Choose a mesh", _MESHES, read).show


def _show_warnings(warnings: list[str]) -> None:
    if warnings:
        widgets.heading(f"Dropped or guessed ({len(warnings)})")
        with widgets.scrolled("warnings", px(min(44 * len(warnings), 250)).x):
            for warning in warnings:
                widgets.note(warning, AMBER)
    else:
        widgets.note("Nothing was dropped or guessed.", GREEN)


class _MeshArrival:
    """The draft doesn't change until the builder takes it."""

    def __init__(self, editing: Editing, *paths: Path) -> None:
        self._editing, self._paths = editing, paths
        editing.require_valid()
        source, self._warnings = skins.dressed(editing.workbench.source, paths)
        self._skin = next(entity["skin"] for entity in source["entities"] if "skin" in entity)
        self._neighbours = 0
        with suppress(InputError):
            self._neighbours = len(meshes_among([paths[0].parent])[0]) * paths[0].is_file()

    def show(self) -> bool:
        editing, paths = self._editing, self._paths
        widgets.text("Import the skin", size=theme.TITLE_SIZE, is_bold=True)
        widgets.note(", ".join(path.name for path in paths))
        _show_warnings(self._warnings)
        is_taken = widgets.button("Put it on", is_lit=True)
        if is_taken and editing.edit(skins.put_on, self._skin):
            editing.say("It has its skin. The Skin tab lines it up.")
        imgui.same_line()
        if widgets.button("Add a file", "Another mesh of the same aircraft."):
            ask_for_mesh(editing, *paths)
        imgui.same_line()
        if self._neighbours > len(paths):
            if widgets.button(f"Take all {self._neighbours} in its folder"):
                editing.card = None
                with editing.attempt():
                    editing.card = _MeshArrival(editing, paths[0].parent).show
            imgui.same_line()
        return not (widgets.button("Cancel") or is_taken)


class _Arrival:
    """Nothing changes until the builder has read the warnings and takes it."""

    def __init__(self, editing: Editing, *paths: Path) -> None:
        self._editing, self._paths = editing, paths
        self._imported = (len(paths) == 1 and _own_bundle(paths[0])) or import_file(*paths)

    def show(self) -> bool:
        imported, names = self._imported, ", ".join(path.name for path in self._paths)
        widgets.text(f"Import the {imported.kind}", size=theme.TITLE_SIZE, is_bold=True)
        widgets.note(names)
        _show_warnings(imported.warnings)
        is_taken = self._offer_aircraft() if imported.kind == "aircraft" else self._offer_part()
        imgui.same_line()
        return not (widgets.button("Cancel") or is_taken)

    def _offer_aircraft(self) -> bool:
        if unit_m := self._imported.unit_m:
            widgets.label("It is drawn in")
            used = next(symbol for symbol, size_m in SYMBOLS.items() if size_m == unit_m)
            if symbol := widgets.choice("unit", used, list(SYMBOLS)):
                with self._editing.attempt():
                    self._imported = import_file(*self._paths, unit_m=SYMBOLS[symbol])
        if is_taken := widgets.button("Open as a new aircraft", is_lit=True):
            with self._editing.attempt():
                self._editing.open(Workbench.create(self._imported.content))
        return is_taken

    def _offer_part(self) -> bool:
        editing, kind = self._editing, self._imported.kind
        names = [name for name, (_, part) in editing.written.items() if part.get(_HOLDERS[kind])]
        if names:
            editing.selected = editing.selected if editing.selected in names else names[0]
            widgets.label("For the part")
            editing.selected = (
                widgets.choice("for", str(editing.selected), names) or editing.selected
            )
        else:
            widgets.note(f"This aircraft has no {_HOLDERS[kind]} to take it. Add one first.", AMBER)
        is_taken = widgets.button("Put it on", is_lit=True, is_enabled=bool(names))
        if is_taken and editing.edit(partial(_fitted, self._imported), str(editing.selected)):
            editing.say(f"{editing.selected} has the imported {kind}.")
        if kind != "motor":
            imgui.same_line()
            if widgets.button("Add a file", f"Another polar or table of the same {kind}."):
                ask_for_file(editing, *self._paths)
        return is_taken


def _own_bundle(path: Path) -> Imported | None:
    data = None
    with suppress(InputError):
        data = read_json(path)
    if not (isinstance(data, dict) and "entities" in map(str.lower, data)):
        return None
    return Imported("aircraft", json_of(load_bundle(path)), [])


def _fitted(imported: Imported, data: Json, entity_id: str) -> Json:
    kind, content = imported.kind, imported.content
    steps = ("entities", index_of(data, entity_id))
    if kind != "airfoil":
        content = install(entity_of(data, entity_id).get(kind), kind, content)
    keys = ("surface", kind) if kind == "airfoil" else (kind,)
    changed: Json = set_at(data, (*steps, *keys), content)
    return changed
