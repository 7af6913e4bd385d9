"""The tab that lists an aircraft's revisions, compares them and restores one."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from components.base.storage.files import write_atomically
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.picker import Picker
from engine.game.hangar.tabs.tab import Tab
from engine.game.shell.loop import Loop
from engine.hangar.differences import differences
from engine.hangar.history import Revision
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER

_DRAFT = "The draft"
_LOOK_S = 1.0  # between looks in the folder, which another window may add to
_MOST_LINES = 200


class HistoryTab(Tab):
    name, place = "History", 110

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._revisions: dict[str, Revision] = {}
        self._chosen: Revision | None = None
        self._other: Revision | None = None
        self._label, self._wait_s = "", 0.0
        self._seen: object = None
        self._compared: tuple[object, object, list[str]] = (None, None, [])

    def show(self, elapsed_s: float) -> None:
        editing, workbench = self.editing, self.editing.workbench
        self._look(elapsed_s)
        self._label, is_entered = widgets.live_box(
            "label", self._label, "Name this moment", -px(104).x
        )
        imgui.same_line()
        help = "Keeps the draft as a revision. What is flown stays as it is."
        if widgets.button("Checkpoint", help, width=widgets.FILL) or is_entered:
            with editing.attempt():
                self._chosen, self._label = workbench.checkpoint(self._label), ""
                editing.say(f"Kept as {self._chosen.label!r}.")
        with widgets.scrolled("revisions", px(210).x):
            self._show_list()
        imgui.separator()
        with widgets.scrolled("differences", -px(34).x):
            for problem in workbench.history.problems:
                widgets.note(problem, AMBER)
            if self._chosen:
                self._show_differences(self._chosen)
        self._show_buttons()

    def _look(self, elapsed_s: float) -> None:
        workbench = self.editing.workbench
        seen = (workbench, id(workbench.source), self.editing.news.words)
        self._wait_s -= elapsed_s
        if self._wait_s < 0 or seen != self._seen:
            self._wait_s, self._seen, revisions = _LOOK_S, seen, workbench.history.revisions()
            self._revisions = {
                f"{len(revisions) - n}. {r.label}": r for n, r in enumerate(revisions)
            }
            if self._chosen not in revisions or (self._other and self._other not in revisions):
                self._chosen = self._other = None

    def _show_list(self) -> None:
        if not self._revisions:
            widgets.note("Each apply and each checkpoint will be kept here.", theme.DIM)
        for title, revision in self._revisions.items():
            if not imgui.is_rect_visible(px(1, 24)):
                imgui.dummy(px(1, 21))
            elif widgets.row(title, _when(revision), revision is self._chosen):
                self._chosen = revision
            widgets.tip(f"{revision.label} ({revision.kind})")

    def _show_differences(self, chosen: Revision) -> None:
        titles = (title for title, revision in self._revisions.items() if revision is self._other)
        widgets.label("Compare with")
        if picked := widgets.choice("other", next(titles, _DRAFT), [_DRAFT, *self._revisions]):
            self._other = self._revisions.get(picked)
        other = self._other.source if self._other else self.editing.workbench.source
        if self._compared[0] is not chosen or self._compared[1] is not other:
            self._compared = chosen, other, differences(chosen.source, other)
        if chosen.text is not None and widgets.button("Save its text", "With any comments."):
            name = f"{Path(self.editing.workbench.name).stem}-as-it-was.json"
            save = partial(self._save_text, chosen.text)
            self.editing.card = Picker("Save its text", "As it was written.", save, name).show
        lines = self._compared[2]
        for line in lines[:_MOST_LINES] or ["They are the same."]:
            widgets.note(line)
        if len(lines) > _MOST_LINES:
            widgets.note(f"And {len(lines) - _MOST_LINES} more.", theme.DIM)

    def _show_buttons(self) -> None:
        editing, chosen = self.editing, self._chosen
        help = "Makes it the draft. The draft that you have now is kept as a revision."
        if widgets.button("Restore", help, is_lit=True, is_enabled=bool(chosen)) and chosen:
            with editing.attempt():
                editing.workbench.restore(chosen)
                editing.say(f"Restored {chosen.label!r} as the draft.")
        imgui.same_line()
        if widgets.button("Export history", is_enabled=bool(self._revisions)):
            name = f"{Path(editing.workbench.name).stem}-history.json"
            editing.card = Picker(
                "Export history", "Every revision, in one file.", self._export, name
            ).show
        imgui.same_line()
        if widgets.button("Import history"):
            help = "Revisions that aren't here yet are added."
            editing.card = Picker("Import history", help, self._merge).show

    def _save_text(self, text: str, path: Path) -> None:
        with write_atomically(path) as file:
            file.write(text.encode())
        self.editing.say(f"Written to {path}.")

    def _export(self, path: Path) -> None:
        self.editing.say(
            f"Revisions written to {path}: {self.editing.workbench.history.export(path)}."
        )

    def _merge(self, path: Path) -> None:
        self.editing.say(f"New revisions: {self.editing.workbench.history.merge(path)}.")


def _when(revision: Revision) -> str:
    """In local time, unless that would fall off the calendar."""
    made = revision.made
    return f"{made.astimezone() if 1970 < made.year < 3000 else made:%d %b %H:%M}"
