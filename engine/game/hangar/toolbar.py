"""The bar along the top: which aircraft, its files, undo, and applying it."""

from collections.abc import Callable
from pathlib import Path

from imgui_bundle import imgui

from aircraft.edits.templates import TEMPLATES, from_template
from engine.game.hangar.editing import Editing
from engine.game.hangar.importing import ask_for_file
from engine.game.hangar.picker import Picker
from engine.hangar.storage import drafted_names, hangar_names
from engine.hangar.workbench import Workbench
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER, GREEN, RED, WHITE

_TITLE_WIDTH = 250


class Toolbar:
    def __init__(
        self, editing: Editing, fly: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        self._editing, self._fly, self._leave = editing, fly, leave
        self._names: dict[str, bool] = {}

    def show(self) -> None:
        editing, workbench = self._editing, self._editing.workbench
        if widgets.link("‹  MENU", "Your draft is kept. Esc", AMBER):
            self._leave()
        imgui.same_line()
        with theme.font(theme.TITLE_SIZE, is_bold=True):
            title = widgets.shortened(workbench.bundle.name, px(_TITLE_WIDTH - 84).x)
            at = imgui.get_cursor_screen_pos() - px(0, 1)
            imgui.get_window_draw_list().add_text(at, theme.packed(WHITE), title)
        imgui.dummy(px(1, 1))
        imgui.same_line(px(_TITLE_WIDTH + 14).x)
        for show in (self._show_new, self._show_open, self._show_files):
            show()
            imgui.same_line()
        imgui.same_line(spacing=px(24).x)
        if widgets.button("Undo", "Ctrl+Z", is_enabled=workbench.can_undo):
            workbench.undo()
        imgui.same_line()
        if widgets.button("Redo", "Ctrl+Y", is_enabled=workbench.can_redo):
            workbench.redo()
        status, ink = (
            ("Draft, not yet applied", AMBER) if workbench.is_changed else ("Applied", GREEN)
        )
        status, ink = ("The draft has a mistake", RED) if workbench.problem else (status, ink)
        widgets.at_right(imgui.calc_text_size(status).x + px(192).x)
        widgets.text(status, ink)
        widgets.at_right(px(176).x)
        help = "Makes the draft the aircraft that you fly, and keeps it as a revision. Ctrl+S"
        if widgets.button("Apply", help, False, editing.workbench.is_changed, px(80).x):
            self.apply()
        imgui.same_line()
        help = "Applies it and flies. Esc then comes back here. Ctrl+F"
        if widgets.button("Fly", help, is_lit=True, width=px(90).x):
            self._fly()

    def apply(self) -> bool:
        """Returns whether the draft is now what is flown."""
        editing = self._editing
        with editing.attempt():
            if editing.workbench.is_changed or editing.workbench.problem:
                editing.say(f"Applied: {editing.workbench.apply().label}")
            return True
        return False

    def _show_new(self) -> None:
        for _ in widgets.popup("new", widgets.button("New", "Start from a template.")):
            for kind in TEMPLATES:
                if widgets.row(kind.capitalize()):
                    with self._editing.attempt():
                        self._editing.open(Workbench.create(from_template(kind)))

    def _show_open(self) -> None:
        editing = self._editing
        if is_opened := widgets.button("Open", "Each aircraft keeps its own draft."):
            drafted = drafted_names()
            self._names = {name: name in drafted for name in hangar_names()}
        for _ in widgets.popup("open", is_opened, width=260):
            for name, has_draft in self._names.items():
                if widgets.row(name, "Draft" * has_draft, name == editing.workbench.name):
                    with editing.attempt():
                        editing.open(name)
            if widgets.row("A file…"):
                editing.card = Picker("Open", "It is changed where it is.", editing.open).show

    def _show_files(self) -> None:
        editing, workbench = self._editing, self._editing.workbench
        if widgets.button("Import", "An aircraft, a skin, an airfoil, a propeller or a motor."):
            ask_for_file(editing)
        imgui.same_line()
        if widgets.button("Export", "The draft, as one file that needs no other."):
            help, name = "One file that needs no other.", f"{Path(workbench.name).stem}.json"
            editing.card = Picker("Export", help, self._export, name).show
        imgui.same_line()
        for _ in widgets.popup("more", widgets.button("More"), width=260):
            with editing.attempt():
                if widgets.row("Duplicate as a new aircraft"):
                    name = f"{workbench.bundle.name[:100]} copy"
                    editing.open(Workbench.create(workbench.source | {"name": name}))
                if workbench.is_changed and widgets.row("Go back to what is applied"):
                    workbench.revert()
                    editing.say("Your draft is kept in the history.")
                if workbench.is_bundled and widgets.row("Restore the bundled aircraft"):
                    workbench.restore_bundled()
                    editing.say("It is as it was bundled. Your version is kept in the history.")

    def _export(self, path: Path) -> None:
        self._editing.workbench.export(path)
        self._editing.say(f"Written to {path}.")
