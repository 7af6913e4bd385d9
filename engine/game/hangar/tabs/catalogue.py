"""The tab that tries a bought part on the aircraft, and shows what it does before it is fitted."""

from imgui_bundle import imgui

from aircraft.catalogue.items import KINDS, Item, load_catalogue
from aircraft.catalogue.swapping import kinds_for, swap
from components.base.storage.folders import user_folder
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.figures import mass_words
from engine.game.hangar.tabs.tab import Tab
from engine.game.shell.loop import Loop
from engine.hangar.comparison import compare
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER


class CatalogueTab(Tab):
    name, place = "Catalogue", 40

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._catalogue = load_catalogue()
        self._kind, self._wanted = "battery", ""
        self._tried: tuple[str, Item] | None = None

    def show(self, elapsed_s: float) -> None:
        editing = self.editing
        if self._tried and (editing.trial is None or self._tried[0] != editing.selected):
            self._tried = editing.trial = None
        name = self._choose()
        for problem in self._catalogue.problems:
            widgets.note(problem, AMBER)
        if name is None:
            return
        self._wanted, _ = widgets.live_box("search", self._wanted, "Search")
        with widgets.scrolled("items", -px(272).x):
            for item in self._catalogue.of_kind(self._kind):
                if self._wanted.casefold() in item.name.casefold():
                    self._show_item(name, item)
        imgui.separator()
        if self._tried:
            self._show_trial(*self._tried)
        else:
            widgets.note("Pick one to see what it would do.")
            widgets.note(f"Add your own as files in {user_folder() / 'catalogue'}.", theme.DIM)

    def _choose(self) -> str | None:
        """The kind, and the part that it is for."""
        editing, width = self.editing, widgets.share(3)
        own = kinds_for(editing.entity) if editing.entity else []
        if own and self._kind not in own:
            self._kind, self._wanted = own[0], ""
        for place, kind in enumerate(KINDS):
            if place % 3:
                imgui.same_line()
            if widgets.button(kind.capitalize(), is_lit=kind == self._kind, width=width):
                self._kind, self._wanted, editing.trial = kind, "", None
                editing.selected = editing.selected if kind in own else None
        names = [e.id for e in editing.workbench.bundle.entities if self._kind in kinds_for(e)]
        if not names:
            widgets.note(f"This aircraft has no {self._kind} to swap. Add one first.")
            return None
        name = editing.selected if editing.selected and editing.selected in names else names[0]
        widgets.label("For the part")
        editing.selected = widgets.choice("part", name, names) or name
        return name

    def _show_item(self, name: str, item: Item) -> None:
        editing = self.editing
        if widgets.row(item.name, mass_words(item.kg), self._tried == (name, item)):
            editing.selected, editing.trial, self._tried = name, None, (name, item)
            editing.try_out(lambda source: swap(source, name, item))
        if source := item.provenance:
            widgets.tip(f"{source.status.capitalize()}. {source.note}")

    def _show_trial(self, name: str, item: Item) -> None:
        editing, before, after = self.editing, self.editing.figures, self.editing.trial_figures
        with widgets.scrolled("figures", -px(34).x):
            if after.bundle is not editing.shown:
                widgets.note("Working out the figures…", theme.DIM)
            elif before.report and after.report:
                changes = [change.cells() for change in compare(before.report, after.report)]
                widgets.table("changes", ("", "Now", "With it", "Change"), changes)
                for warning in after.report.warnings:
                    widgets.note(warning, AMBER)
            else:
                widgets.note(after.error or before.error or "", AMBER)
        if widgets.button("Fit it", is_lit=True):
            editing.keep_trial()
            editing.say(editing.news.words or f"Fitted {item.name} to {name}.")
        imgui.same_line()
        if widgets.button("Cancel"):
            editing.trial = None
