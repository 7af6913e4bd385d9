"""What the hangar's panels share: the aircraft, the part that is picked, and the latest news."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Concatenate, NamedTuple

from aircraft.bundle import Bundle
from aircraft.edits.values import Json, checked
from aircraft.entity import Entity
from components.base.errors import CannotFlyError, InputError
from engine.analysis.results import Report
from engine.hangar.inspector import Inspector
from engine.hangar.plans.store import Plans
from engine.hangar.workbench import Workbench
from systems.render.hangar.orbit import Orbit

_NEWS_S, _COMPLAINT_S = 5.0, 12.0


class News(NamedTuple):
    words: str = ""
    is_complaint: bool = False
    left_s: float = 0.0


class Trial(NamedTuple):
    """A change that is shown, but is not in the draft."""

    source: Json
    bundle: Bundle
    made_from: Json


class Figures(NamedTuple):
    bundle: Bundle | None = None
    report: Report | None = None
    error: str | None = None


class Editing:
    def __init__(self, aircraft: str) -> None:
        self.workbench = Workbench(aircraft)
        self.selected: str | None = None
        """A part's id. None is the whole aircraft."""
        self.card: Callable[[], bool] | None = None
        """Drawn over the view for as long as it returns True."""
        self.trial: Trial | None = None
        self.news = News()
        self.orbit = Orbit()
        self.solidity = 0.35
        """Of the aircraft, over a plan."""
        self._open_plans()
        self.figures = self.trial_figures = Figures()
        self._inspector, self._flapped = Inspector(), Inspector({"flaps": 1.0})

    def open(self, workbench: Workbench | str | Path) -> None:
        opened = workbench if isinstance(workbench, Workbench) else Workbench(workbench)
        self.workbench.close()
        self.workbench, self.selected, self.trial, self.figures = opened, None, None, Figures()
        self.news = News()
        self.plans.close()
        self._open_plans()

    def _open_plans(self) -> None:
        self.plans = Plans(self.workbench.name)
        if self.plans.problem:
            self.say(f"Its plans aren't shown: {self.plans.problem}", is_complaint=True)

    def close(self) -> None:
        self.workbench.close()
        self.plans.close()
        self._inspector.close()
        self._flapped.close()

    @property
    def written(self) -> dict[str, tuple[int, Json]]:
        """The draft's parts and their places in it, valid or not."""
        entities = self.workbench.source.get("entities")
        numbered = enumerate(entities if isinstance(entities, list) else ())
        return {str(each.get("id")): (at, each) for at, each in numbered if isinstance(each, dict)}

    @property
    def entity(self) -> Entity | None:
        """The selected part, as it last was valid."""
        return next((e for e in self.workbench.bundle.entities if e.id == self.selected), None)

    @property
    def shown(self) -> Bundle:
        return self.trial.bundle if self.trial else self.workbench.bundle

    def flapped_figures(self) -> Figures:
        """The latest with the flaps down. They are only worked out while they are asked for."""
        self._flapped.poll()
        self._flapped.ask(self.shown)
        return Figures(self._flapped.bundle, self._flapped.report, self._flapped.error)

    def say(self, words: str, is_complaint: bool = False) -> None:
        words = words[:1].upper() + words[1:]
        self.news = News(words, is_complaint, _COMPLAINT_S if is_complaint else _NEWS_S)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """What can't be done is left undone, and the builder is told why."""
        try:
            yield
        except (InputError, CannotFlyError) as error:
            self.say(str(error), is_complaint=True)

    def edit[**P](
        self, change: Callable[Concatenate[Json, P], Json], *args: P.args, **kwargs: P.kwargs
    ) -> bool:
        """Returns whether it could be done."""
        self.news = News()
        with self.attempt():
            self.workbench.edit(change, *args, **kwargs)
            return True
        return False

    def require_valid(self) -> None:
        if problem := self.workbench.problem:
            raise InputError(f"Mend this first: {problem.message}")

    def try_out(self, change: Callable[[Json], Json]) -> None:
        """`change` is given the last trial, if there is one."""
        self.news = News()
        with self.attempt():
            self.require_valid()
            source = change(self.trial.source if self.trial else self.workbench.source)
            self.trial = Trial(source, checked(source), self.workbench.source)

    def keep_trial(self) -> None:
        if trial := self.trial:
            self.edit(lambda _: trial.source)
        self.trial = None

    def follow(self, elapsed_s: float) -> None:
        """Once a frame."""
        workbench, inspector = self.workbench, self._inspector
        self.news = self.news._replace(left_s=self.news.left_s - min(elapsed_s, 0.1))
        if words := workbench.poll():
            self.say(words, is_complaint=not words.startswith("Reloaded"))
        if self.trial and self.trial.made_from is not workbench.source:
            self.trial = None
        if self.selected not in self.written:
            self.selected = None
        inspector.poll()
        latest = Figures(inspector.bundle, inspector.report, inspector.error)
        if latest.bundle is workbench.bundle:
            self.figures = latest
        elif latest.bundle is self.shown:
            self.trial_figures = latest
        inspector.ask(self.shown if self.figures.bundle is workbench.bundle else workbench.bundle)
