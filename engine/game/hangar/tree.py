"""The column at the left: each part under the one it is joined to, and what can be done to it."""

from collections import defaultdict
from collections.abc import Iterator

from imgui_bundle import imgui

from aircraft.dolly import outline_m
from aircraft.edits.parts import add_part, copy_part, free_id, mirror_part, remove_part
from aircraft.edits.templates import PART_KINDS
from aircraft.spawn import loaded_kg, masses_of_kg
from components.base.math.vectors import Vec
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.figures import mass_words
from engine.hangar.equipping import GEARS, equip, equips
from systems.render.hangar import widgets
from systems.render.hangar.theme import px

_DEEPEST = 6


class Tree:
    def __init__(self, editing: Editing, model: DisplayModel) -> None:
        self._editing, self._model = editing, model
        self._listed: object = None
        self._rows: dict[str, tuple[int, str]] = {}
        self._followed: str | None = None

    def show(self) -> None:
        editing = self._editing
        if self._listed is not self._model.bundle:
            self._listed, self._rows = self._model.bundle, dict(self._walk())
        widgets.heading("Parts")
        with widgets.scrolled("parts", -px(66).x):
            if widgets.row("Whole aircraft", is_chosen=editing.selected is None):
                editing.selected = None
            written, problem = editing.written, editing.workbench.problem
            for name in filter(written.__contains__, self._rows | written):
                depth, detail = self._rows.get(name, (0, ""))
                if problem and problem.steps[:2] == ("entities", written[name][0]):
                    detail = "Has a mistake"
                if widgets.row(name, detail, name == editing.selected, px(12 * depth).x):
                    editing.selected = self._followed = name
                elif name == editing.selected != self._followed:
                    self._followed = name
                    imgui.set_scroll_here_y()
        self._show_buttons()

    def copy(self) -> None:
        editing = self._editing
        if name := editing.selected:
            copied = free_id(editing.workbench.source, name)
            if editing.edit(copy_part, name):
                editing.selected = copied

    def remove(self) -> None:
        editing, before = self._editing, self._editing.written
        if editing.selected and editing.edit(remove_part, editing.selected):
            gone = (name for name in before if name not in editing.written)
            editing.say(f"Removed {', '.join(gone)}. Undo takes that back.")

    def _show_buttons(self) -> None:
        editing, half = self._editing, widgets.share(2)
        name, entity = editing.selected, editing.entity
        help = "A new part, joined to the one that is picked. A first motor goes on the nose."
        for _ in widgets.popup("kinds", widgets.button("Add", help, width=half)):
            bundle = editing.workbench.bundle
            for kind in (*(gear for gear in GEARS if equips(bundle, gear)), *PART_KINDS):
                if widgets.row(kind.capitalize().replace("-", " ")):
                    self._add(kind)
        imgui.same_line()
        if widgets.button("Copy", "With all that is on it. Ctrl+D", False, bool(name), half):
            self.copy()
        is_twinned, help = bool(entity and entity.mirror), "A twin on the other side."
        label = "Unmirror" if is_twinned else "Mirror"
        if widgets.button(label, help, False, bool(name), half) and name:
            editing.edit(mirror_part, name, not is_twinned)
        imgui.same_line()
        if widgets.button("Remove", "With all that is on it. Delete", False, bool(name), half):
            self.remove()

    def _add(self, kind: str) -> None:
        editing, model = self._editing, self._model
        if equips(editing.workbench.bundle, kind) and (
            kind in GEARS or not editing.workbench.problem
        ):
            self._equip(kind)
            return
        parent = None if editing.workbench.problem else editing.selected
        # Clear of the others, so that it can be seen.
        above_m = Vec(model.middle_m.x, 0.0, model.highest_m - 0.03 * model.size_m)
        clear_m = above_m
        if kind in ("wheel", "skid"):
            lowest_m = max(point_m.z for part in model.parts for point_m in outline_m(part))
            clear_m = above_m._replace(z=lowest_m + 0.03 * model.size_m)
        at_m = None if parent else Vec(*(round(each_m, 3) for each_m in clear_m))
        name = free_id(editing.workbench.source, kind)
        if editing.edit(add_part, kind, parent, at_m):
            editing.selected = name

    def _equip(self, kind: str) -> None:
        editing, before = self._editing, self._editing.workbench.bundle
        if not editing.edit(equip, kind):
            return
        after = editing.workbench.bundle
        known = {entity.id: len(list(entity.components())) for entity in before.entities}
        names = [e.id for e in after.entities if len(list(e.components())) > known.get(e.id, 0)]
        gain_kg = loaded_kg(after) - loaded_kg(before)
        weight = f"That adds {mass_words(gain_kg)}."
        if gain_kg < 1e-5 * loaded_kg(before):
            weight = "Its weight counted that already, so mass and balance stay."
        editing.selected = names[-1] if names else None
        editing.say(f"Fitted {' and '.join(names)}, of guessed sizes. {weight}")

    def _walk(self) -> Iterator[tuple[str, tuple[int, str]]]:
        parts = self._model.parts
        children: defaultdict[str | None, list[str]] = defaultdict(list)
        details = {}
        for placed, kg in zip(parts, masses_of_kg(parts, self._model.bundle.balance)):
            name, parents = placed.entity.id, placed.part.parents
            if name not in details:
                children[parts[parents[0]].entity.id if parents else None].append(name)
                details[name] = ("2 × " if placed.side else "") + mass_words(kg)
        waiting = [(name, 0) for name in reversed(children[None])]
        while waiting:
            name, depth = waiting.pop()
            yield name, (min(depth, _DEEPEST), details[name])
            waiting += [(child, depth + 1) for child in reversed(children[name])]
