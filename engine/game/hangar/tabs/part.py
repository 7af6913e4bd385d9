"""The tab with the forms of the selected part, or of the whole aircraft."""

from typing import Any

from imgui_bundle import imgui

from aircraft.airfoils.library import airfoil_names
from aircraft.bundle import Bundle
from aircraft.edits.parts import add_component, remove_component, rename_part
from aircraft.edits.values import Json, set_at
from aircraft.entity import Entity
from aircraft.form_fields import describe
from aircraft.value_paths import Steps
from engine.game.hangar.editing import Editing
from engine.game.hangar.tabs.forms import Form, Slot, whole_slot
from engine.game.hangar.tabs.helicopter import flown_curves
from engine.game.hangar.tabs.tab import Tab
from systems.render.hangar import theme, widgets
from systems.render.ui.inks import AMBER

_COMPONENTS = [f for f in describe(Entity) if f.shape.model and f.key != "mirror"]
_NOT_PLACEMENT = {"id", "fitted", *(field.key for field in _COMPONENTS)}


def form_for(editing: Editing) -> Form:
    def others(key: str) -> list[str]:
        having = (name for name, (_, part) in editing.written.items() if key in part)
        return [name for name in having if name != editing.selected]

    names = {
        "parent": others("id"),
        "continues": others("surface"),
        "battery": others("battery"),
        "drives": others("rotor"),
        "airfoil": airfoil_names(),
    }
    curves = {steps: list(points) for _, steps, _, points in flown_curves(editing.workbench.bundle)}
    return Form(editing.workbench.problem, names, curves)


def slot_at(editing: Editing, steps: Steps, written: Any) -> Slot:
    return whole_slot(written, steps, lambda new: editing.edit(set_at, steps, new))


class PartTab(Tab):
    name, place = "Part", 10

    def show(self, elapsed_s: float) -> None:
        editing, form = self.editing, form_for(self.editing)
        if editing.selected not in editing.written:
            widgets.heading("The whole aircraft")
            whole = slot_at(editing, (), editing.workbench.source)
            form.fields(Bundle, whole, but=("format", "entities"))
            widgets.note("Click a part, in the view or in the list, to change it.", theme.DIM)
            return
        name = str(editing.selected)
        place, written = editing.written[name]
        slot = slot_at(editing, ("entities", place), written)
        with widgets.scope(name):
            widgets.label("Name", "What refers to it follows.")
            new_name = widgets.text_box("id", name)
            if new_name is not None and editing.edit(rename_part, name, new_name):
                editing.selected = new_name
            form.fields(Entity, slot, but=_NOT_PLACEMENT)
            for field in _COMPONENTS:
                if written.get(field.key) is not None:
                    self._component(form, name, slot.member(field, field.key, written))
            self._offer(name, written)

    def _component(self, form: Form, name: str, slot: Slot) -> None:
        field = slot.field
        assert field.shape.model
        with widgets.scope(field.key):
            imgui.separator()
            with theme.inks(text=AMBER), theme.font(is_bold=True):
                is_open = widgets.fold(field.label, "", is_open=True)
            widgets.tip(field.help)
            if widgets.cross(f"Remove the {field.label.lower()} from this part."):
                self.editing.edit(remove_component, name, field.key)
            form.complain(slot)
            if is_open:
                form.fields(field.shape.model, slot)

    def _offer(self, name: str, written: Json) -> None:
        imgui.separator()
        for _ in widgets.popup("components", widgets.button("Add a component"), width=220):
            for field in _COMPONENTS:
                if written.get(field.key) is None:
                    if widgets.row(field.label):
                        self.editing.edit(add_component, name, field.key)
                    widgets.tip(field.help)
