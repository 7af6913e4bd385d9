"""The page for experiments. Whenever its choices settle, another process flies and draws them."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from aircraft.bundle import Bundle
from aircraft.registry import AIRCRAFT
from components.aero.coefficients import CoefficientTables
from components.aero.surface import Surface
from components.base.errors import InputError
from components.base.storage.files import write_atomically
from components.base.storage.folders import user_folder
from components.propulsion.battery import Battery
from components.propulsion.motor import Motor
from engine.game.menu.context import Choosing
from engine.game.menu.pages.file_browser import file_page
from engine.lab.experiment.experiment import AXES, Experiment
from engine.lab.experiment.preview import Preview, make_preview
from engine.lab.flight_log.column_mapping import parse_mapping
from engine.lab.setups import Change
from engine.sim.registry import SCENARIOS
from engine.workers import Worker, WorkerDiedError
from systems.render.menu.image_panel import ImagePanel
from systems.render.menu.rows import Button, Choice, Page, Row, Slider, Text, TextBox, Toggle

_SETTLE_S = 0.3
# A binary blackbox is listed so that choosing one tells how to export it.
_LOG_SUFFIXES = (".csv", ".tsv", ".txt", ".bbl", ".bfl", ".bin", ".log", ".ulg")


@dataclass(frozen=True)
class _Choices:
    aircraft: str
    scenario: str = "pitch-pulse"
    other: str | None = None
    battery_m: float = 0.0
    span: float = 1.0
    mass: float = 1.0
    motor: float = 1.0
    typed_changes: str = ""
    log: Path | None = None
    typed_columns: str = ""
    offset_s: float = 0.0
    flies_log: bool = False
    axis: str | None = None

    def experiment(self) -> Experiment:
        changes = [Change("battery_x_m", "+=", self.battery_m)] if self.battery_m else []
        factors = {"span_m": self.span, "motor_kv": self.motor, "mass_kg": self.mass}
        changes += [Change(path, "*=", factor) for path, factor in factors.items() if factor != 1]
        changes += map(Change.parse, _items(self.typed_changes))
        return Experiment(
            self.aircraft,
            self.scenario,
            self.other,
            changes,
            log=self.log,
            columns=parse_mapping(_column_items(self.typed_columns) if self.log else ()),
            offset_s=self.offset_s,
            flies_log=self.flies_log,
        )


def _items(text: str) -> list[str]:
    return [item for item in text.split(";") if item.strip()]


def _column_items(text: str) -> list[str]:
    """As a warning spells them for the command line, or with semicolons between."""
    return [item.strip().strip("\"'") for item in _items(text.replace("--column", ";"))]


def _for_the_page(warning: str) -> str:
    """With the rows that stand for the command's options."""
    warning = re.sub(r'--column "([^"]*)"', r"\1", warning.replace('" --column "', "; "))
    return warning.replace("--column ", "").replace("--offset", "an offset of")


class _ExperimentsPage:
    def __init__(self, game: Choosing) -> None:
        self._game = game
        self._choices = _Choices(game.settings.now.flight.aircraft)
        self._aircraft = _titled([*AIRCRAFT.names(), self._choices.aircraft])
        self._scenarios = _titled(SCENARIOS.names())
        self._drafts = {"typed_changes": "", "typed_columns": ""}
        self._worker: Worker[tuple[Experiment, str | None], Preview] | None = None
        self._asked: _Choices | None = None
        self._is_busy = False
        self._unchanged_s = _SETTLE_S
        self._saved = ""
        self._flights: tuple[tuple[float, float], ...] = ()  # kept while an offset is refused
        self.shown = Preview()

    def tick(self, elapsed_s: float) -> None:
        self._unchanged_s += elapsed_s
        if self._worker and self._is_busy and self._worker.is_done():
            self._is_busy = False
            try:
                self.shown = self._worker.take()
                self._flights = self.shown.flights or self._flights
            except WorkerDiedError as error:
                self._worker, self.shown = None, Preview(f"The experiment failed: {error}.")
        if not self._is_busy and self._asked != self._choices and self._unchanged_s >= _SETTLE_S:
            self._ask()

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def caption(self) -> str:
        if self._is_busy or self._asked != self._choices:
            return "Flying…"
        notes = [*map(_for_the_page, self.shown.warnings), *self.shown.remarks]
        return self._saved or _for_the_page(self.shown.problem) or " ".join(notes)

    def rows(self) -> list[Row]:
        now, setter = self._choices, self._setter
        others: dict[str | None, str] = {None: "Itself, changed"}
        others.update(self._aircraft.items())
        axes = {axis: axis.capitalize() for axis in AXES}
        return [
            Choice("Aircraft", now.aircraft, partial(self._swap, "aircraft"), self._aircraft),
            Choice("Scenario", now.scenario, self._choose_scenario, self._scenarios),
            Choice("Against", now.other, partial(self._swap, "other"), others),
            *self._change_rows(),
            *self._log_rows(),
            Choice(
                "Large plot",
                now.axis or self.shown.axis,
                setter("axis"),
                axes,
                help="It starts on the axis that the scenario tests.",
            ),
            Button("Save the picture", self._save, help="As PNG, in your folder."),
        ]

    def _change_rows(self) -> Iterator[Row]:
        """Those that the second aircraft has no parts for are dimmed."""
        now, setter = self._choices, self._setter
        bundle = self._bundle(now.other or now.aircraft)
        parts = bundle.entities if bundle else ()
        has_wing = any(p.get(Surface) for p in parts) and not any(
            p.get(CoefficientTables) for p in parts
        )
        has_kv = bundle and any(each.kv for each in bundle.having(Motor))
        help = "Forward is positive."
        move, words = setter("battery_m"), lambda metres: f"{1000 * metres:+z.0f} mm"
        battery = Slider("Battery", now.battery_m, move, -0.15, 0.15, 0.005, words, help=help)
        yield battery.unless(
            "" if any(part.get(Battery) for part in parts) else "It has no battery."
        )
        help = "The wing's weight grows with it, and what sits on the wing follows."
        span = Slider("Span", now.span, setter("span"), 0.5, 1.5, help=help)
        yield span.unless("" if has_wing else "It has no wing that can be changed.")
        help = "Every part grows alike, so it balances where it did."
        yield Slider("Mass", now.mass, setter("mass"), 0.5, 2, help=help)
        motor = Slider("Motor kV", now.motor, setter("motor"), 0.5, 1.5)
        yield motor.unless("" if has_kv else "It has no motor with a kV.")
        help = "Such as wing.dihedral_deg=2; fin.span_m*=1.2. Press Enter to fly it."
        yield self._box("Type any other change", "typed_changes", help)

    def _log_rows(self) -> Iterator[Row]:
        now, setter = self._choices, self._setter
        if now.log is None:
            yield Button("Measured log", self._browse, "None", help="A flight log to compare with.")
            return
        yield Button("Remove the log", partial(setter("log"), None), now.log.name)
        help = "In place of the scenario's controls."
        yield Toggle("Fly its sticks", now.flies_log, setter("flies_log"), help=help)
        help, words = "How far into the log the run starts.", "{:.1f} s".format
        last_s = max([600, *(end_s for _, end_s in self._flights)])
        yield Slider("Offset", now.offset_s, setter("offset_s"), -10, last_s, 0.1, words, help=help)
        if len(self._flights) > 1:
            spans = {start: f"{start:.0f} to {end:.0f} s" for start, end in self._flights}
            chosen = max((start for start in spans if start <= now.offset_s), default=0.0)
            help = "The log holds several. This sets the offset."
            yield Choice("Flight", chosen, setter("offset_s"), spans, help=help)
        help = "If they aren't recognised. Such as height_m=Baro; pitch=-C2. Then press Enter."
        yield self._box("Type its columns", "typed_columns", help)
        if warnings := self.shown.warnings:
            page = Page("Warnings about the log", self._warning_rows)
            help = "Read them before you trust the comparison."
            open_page = partial(self._game.menu.open, page)
            yield Button("Warnings about the log", open_page, str(len(warnings)), help=help)

    def _warning_rows(self) -> list[Row]:
        return [Text(_for_the_page(warning), is_warning=True) for warning in self.shown.warnings]

    def _box(self, label: str, key: str, help: str) -> Row:
        draft, type_in = self._drafts[key], partial(self._drafts.__setitem__, key)
        return TextBox(
            label, draft, type_in, lambda: self._choose(**{key: self._drafts[key]}), help=help
        )

    def _bundle(self, name: str) -> Bundle | None:
        try:
            return self._game.assets.bundle(name)
        except InputError:
            return None  # the experiment says why

    def _choose(self, **changes: Any) -> None:
        self._choices = replace(self._choices, **changes)
        self._unchanged_s, self._saved = 0.0, ""

    def _setter(self, key: str) -> Callable[[Any], None]:
        return lambda value: self._choose(**{key: value})

    def _swap(self, key: str, name: str | None) -> None:
        """The changes go, since the new aircraft may lack their parts."""
        self._choose(**{key: name}, battery_m=0.0, span=1.0, mass=1.0, motor=1.0)

    def _choose_scenario(self, name: str) -> None:
        self._choose(scenario=name, axis=None)

    def _browse(self) -> None:
        def choose(path: Path) -> None:
            self._choose(log=path, offset_s=0.0, typed_columns="")
            self._drafts["typed_columns"] = ""
            self._flights = ()
            self._game.menu.back()

        self._game.menu.open(file_page("Measured log", _LOG_SUFFIXES, choose))

    def _ask(self) -> None:
        self._asked = self._choices
        try:
            job = self._choices.experiment(), self._choices.axis
        except InputError as error:
            self.shown = Preview(str(error))
            return
        self._worker = self._worker or Worker(make_preview)
        self._worker.give(job)
        self._is_busy = True

    def _save(self) -> None:
        if not self.shown.png:
            return
        name = re.sub(r"[^\w-]+", "-", Path(self._choices.aircraft).stem)[:60]
        path = user_folder() / "experiments" / f"{name}-{time.strftime('%Y-%m-%d-%H%M%S')}.png"
        try:
            with write_atomically(path) as file:
                file.write(self.shown.png)
            self._saved = f"Saved as {path}"
        except InputError as error:
            self._saved = str(error)


def _titled(names: list[str]) -> dict[str, str]:
    return {name: Path(name).stem.replace("-", " ").capitalize() for name in names}


def experiments_page(game: Choosing) -> Page:
    lab = _ExperimentsPage(game)
    panel = ImagePanel(lambda: lab.shown.pixels, lab.caption)
    return Page("Experiments", lab.rows, panel, tick=lab.tick, on_close=lab.close, backdrop="map")
