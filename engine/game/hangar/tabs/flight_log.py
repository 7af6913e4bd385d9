"""The tab that fits the aircraft to its flight logs."""

from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
from imgui_bundle import imgui, implot

from engine.game.hangar.picker import Picker
from engine.game.hangar.tabs.tab import Tab
from engine.hangar.workbench import Workbench
from engine.lab.fit import wording
from engine.lab.fit.background import BackgroundFit, Job
from engine.lab.fit.evidence.measured import RATES
from engine.lab.fit.fit import Fit, check_count
from engine.lab.fit.scoring import Compared
from engine.lab.flight_log.column_mapping import parse_mapping
from systems.render.hangar import charts, theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER, BLUE, GREEN, WHITE

_LINES = (
    ("Logged", WHITE, 1.0),
    ("Before", BLUE, 1.5),
    ("Conditions", GREEN, 1.0),
    ("After", AMBER, 2.0),
)


@dataclass
class _Work:
    logs: list[Path] = field(default_factory=list)
    columns: str = ""
    fitting: BackgroundFit | None = None
    is_kept: bool = False


_WORK: WeakKeyDictionary[Workbench, _Work] = WeakKeyDictionary()
"""A fit goes on while other tabs are open, and ends when its aircraft is closed."""


class LogTab(Tab):
    name, place = "Log", 100

    @property
    def _work(self) -> _Work:
        return _WORK.setdefault(self.editing.workbench, _Work())

    def show(self, elapsed_s: float) -> None:
        if not (fitting := self._work.fitting):
            self._show_logs()
            return
        was_busy = fitting.outcome is None
        fitting.poll()
        if fitting.outcome is None:
            widgets.note("Flying the log's stretches. This takes about a minute.")
            imgui.progress_bar(fitting.share)
            if widgets.button("Cancel"):
                self._work.fitting = None
        elif isinstance(fitting.outcome, str):
            widgets.note(fitting.outcome, AMBER)
            widgets.note("Nothing was changed.")
            if widgets.button("Back"):
                self._work.fitting = None
        else:
            if was_busy:
                self.editing.card = _Plots(fitting.outcome).show
            self._show_fit(fitting, fitting.outcome)

    def _show_logs(self) -> None:
        work = self._work
        widgets.note(
            "Fits the balance, inertia, drag, controls, servos and thrust to logs of the real "
            "aircraft. Give it its true mass first. Nothing changes until you keep the result."
        )
        widgets.heading("Logs")
        for path in work.logs[:]:
            with widgets.scope(path):
                widgets.text(widgets.shortened(path.name, px(320).x))
                if widgets.cross("Leaves this log out."):
                    work.logs.remove(path)
        if widgets.button("Add a log"):
            kinds = "ArduPilot's .bin, PX4's .ulg, or CSV from a radio, a blackbox or a logger."
            self.editing.card = Picker("Add a flight log", kinds, self._add).show
        widgets.label(
            "Columns", "What a message tells you to give as --column. Part them with ';'."
        )
        work.columns, _ = widgets.live_box("columns", work.columns, "pitch=-Ele; throttle=C3")
        if widgets.button("Fit", is_lit=True, is_enabled=bool(work.logs)):
            with self.editing.attempt():
                self._start()

    def _add(self, path: Path) -> None:
        path.stat()  # the picker says if it isn't there
        if path not in self._work.logs:
            check_count(len(self._work.logs) + 1)
            self._work.logs.append(path)

    def _start(self) -> None:
        work, workbench = self._work, self.editing.workbench
        self.editing.require_valid()
        columns = parse_mapping(filter(str.strip, work.columns.split(";")))
        work.fitting = BackgroundFit(Job(workbench.bundle, tuple(work.logs), columns))
        work.is_kept = False

    def _show_fit(self, fitting: BackgroundFit, fit: Fit) -> None:
        work, editing = self._work, self.editing
        is_current = fitting.job.bundle == editing.workbench.bundle
        with widgets.scrolled("findings", -px(34).x):
            if not (is_current or work.is_kept):
                widgets.note("The aircraft has changed since this fit. Fit it again.", AMBER)
            _show_findings(fit)
        if widgets.button(
            "Keep the changes", is_lit=True, is_enabled=is_current and bool(fit.changes)
        ):
            work.is_kept = editing.edit(lambda _: fit.source)
            editing.card = None
            editing.say(editing.news.words or "The changes are in the draft. Ctrl+Z undoes them.")
        imgui.same_line()
        if widgets.button("Compare"):
            editing.card = _Plots(fit).show
        imgui.same_line()
        if widgets.button("Back"):
            work.fitting = editing.card = None


def _show_findings(fit: Fit) -> None:
    for warning in fit.warnings:
        widgets.note(warning, AMBER)
    widgets.heading("RMS error on unfitted stretches")
    heads = ("", "Before", "Conditions", "After")
    widgets.table("errors", heads, list(wording.errors(fit.score))[: len(RATES)])
    widgets.note("Conditions is the aircraft as it was, with the log's delay and trims.", theme.DIM)
    for heading, findings in wording.groups(fit):
        widgets.heading(heading)
        for each in findings:
            widgets.text(f"{wording.title(each)}: {wording.change(each)}")
            widgets.note(wording.certainty(each))
    for day in fit.days:
        widgets.heading(widgets.shortened(day.log, px(300).x))
        for name, words in wording.conditions(day):
            widgets.note(f"{name}: {words}")


class _Plots:
    """A card with the three rates of one stretch that wasn't fitted, the liveliest first."""

    def __init__(self, fit: Fit) -> None:
        self._stretches, self._place = wording.liveliest(fit.score, len(fit.score.stretches)), 0

    def show(self) -> bool:
        stretch, count = self._stretches[self._place], len(self._stretches)
        for label, ink, _ in _LINES:
            widgets.text(label, ink, is_bold=True)
            imgui.same_line()
        widgets.text(f"   Unfitted stretch {self._place + 1} of {count}", theme.DIM)
        height = min(0.15 * imgui.get_io().display_size.y, px(200).x)
        implot.push_style_var(implot.StyleVar_.plot_min_size, imgui.ImVec2(1, 1))
        for name in RATES:
            widgets.note(wording.TITLES[name])
            with widgets.scrolled(name, height):
                _plot(stretch, name)
        implot.pop_style_var()
        for label, step in (("Previous", -1), ("Next", 1)):
            self._place = (self._place + step * widgets.button(label)) % count
            imgui.same_line()
        return not widgets.button("Close")


def _plot(stretch: Compared, name: str) -> None:
    times_s = stretch.times_s
    traces = [
        each[name] for each in (stretch.logged, stretch.before, stretch.unchanged, stretch.after)
    ]
    spare = 0.05 * float(np.ptp(traces)) + 1
    corners = (times_s[0], np.min(traces) - spare), (times_s[-1], np.max(traces) + spare)
    for _ in charts.chart(name, corners):
        for values, (_, ink, width) in zip(traces, _LINES):
            charts.line(list(zip(times_s, values)), ink, width)
