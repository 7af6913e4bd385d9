"""What the tabs at the right have in common: clicking picks a part, and its arrows move it."""

import pkgutil
from collections.abc import Mapping
from functools import partial
from importlib import import_module

from aircraft.edits.geometry import move_part
from components.base.math.vectors import Vec
from components.flight.frame import ServoRef
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.viewport import Handle, Pointing
from engine.game.shell.loop import Loop


class Tab:
    """A subclass anywhere in this package is a tab. One is made each time that it is opened."""

    name = ""
    place = 0
    """Tabs are in the order of these numbers."""

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        self.editing, self.model, self.loop = editing, model, loop
        self.servos_rad: Mapping[ServoRef, float] = {}

    def show(self, elapsed_s: float) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        self.editing.trial = None

    def cancel(self) -> bool:
        """Esc was pressed. Returns whether it had something under way, which it has now dropped."""
        return False

    def pointing(self) -> Pointing:
        twins = [p for p in self.model.parts if p.entity.id == self.editing.selected]
        written = next((p for p in twins if not (p.is_twin or p.entity.continues)), None)
        handle = None
        if written:
            handle = Handle(written.part.origin_m, partial(self._slide, written.entity.id))
        return Pointing(self._pick, handle, [placed.part.index for placed in twins], reshapes=True)

    def _slide(self, name: str, by_m: Vec) -> None:
        self.editing.edit(move_part, name, by_m)

    def _pick(self, hits: list[tuple[int, Vec]]) -> None:
        """A click on the part that is picked goes on to the one behind it."""
        ids = list(dict.fromkeys(self.model.parts[part].entity.id for part, _ in hits))
        selected = self.editing.selected
        place = ids.index(selected) + 1 if selected and selected in ids else 0
        self.editing.selected = ids[place % len(ids)] if ids else None


def declared_tabs() -> dict[str, type[Tab]]:
    package = import_module(__name__.rpartition(".")[0])
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(found.name)
    return {kind.name: kind for kind in sorted(Tab.__subclasses__(), key=lambda kind: kind.place)}
