"""The `fit` command."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from components.base.errors import complain
from components.base.storage.guard import declare_outputs
from engine.cli import options
from engine.cli.log import Columns
from engine.cli.options import AsJson, number, repeatable
from engine.cli.output import load_physics_visibly, print_json, print_table

if TYPE_CHECKING:
    from engine.lab.fit.fit import Fit

_LINE_EVERY_S = 10.0


def fit(
    aircraft: options.AircraftName,
    logs: Annotated[
        list[Path], typer.Argument(metavar="LOG...", help="Its flight logs: CSV, .bin or .ulg.")
    ],
    out: Annotated[Path, typer.Option("--output", "-o", help="The fitted bundle to write.")],
    check: Annotated[
        Path | None, typer.Option(metavar="LOG", help="Judge the fit on this log.")
    ] = None,
    column: Columns = None,
    altitude: Annotated[
        float | None, number("--altitude", -400, 9000, "The flight's density altitude, in metres.")
    ] = None,
    keep: Annotated[
        list[str] | None, repeatable("--keep", "VALUE", "Leave a measured value, such as inertia.")
    ] = None,
    plot: options.Plot = None,
    as_json: AsJson = False,
) -> None:
    """Adjust an aircraft so that it flies as its flight logs show."""
    from aircraft.spawn import load_bundle
    from engine.hangar.storage import write_bundle
    from engine.lab.fit.fit import check_count, fit_aircraft
    from engine.lab.flight_log.column_mapping import parse_mapping
    from engine.lab.flight_log.reader import read_log

    check_count(len(logs))
    bundle, columns = load_bundle(aircraft), parse_mapping(column or ())
    flights = [read_log(path, columns) for path in logs]
    other = read_log(check, columns) if check else None
    declare_outputs(out, plot)
    load_physics_visibly()
    with _progress() as on_progress:
        found = fit_aircraft(bundle, flights, other, altitude, on_progress, keep or ())
    write_bundle(out, found.source)
    if plot:
        from engine.lab import plot_style
        from engine.lab.fit.plot import draw_fit

        with plot_style.styled(12):
            plot_style.save(draw_fit(found.score, bundle.name), plot)
    if not as_json:
        print_table([*_rows(found), ("", ""), ("Saved", str(out))])
        return
    score = found.score
    print_json(
        {"changes": found.changes, "confirmed": found.confirmed, "cannot_tell": found.untold}
        | {"before": score.before, "conditions_only": score.unchanged, "after": score.after}
        | {"fitted_stretches": found.fitted_stretches, "judged_stretches": len(score.stretches)}
        | {"logs": found.days, "warnings": found.warnings, "output": str(out)}
    )


@contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and elsewhere a line every ten seconds."""
    from rich.console import Console
    from rich.progress import Progress

    console, shown_s = Console(stderr=True), time.monotonic()
    # With no thread to refresh it, so that the fit can fork.
    with Progress(
        console=console, auto_refresh=False, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Fitting", total=1)

        def show(share: float) -> None:
            nonlocal shown_s
            bar.update(task, completed=share, refresh=True)
            if not console.is_terminal and time.monotonic() - shown_s > _LINE_EVERY_S:
                shown_s = time.monotonic()
                complain(f"Fitting: about {share:.0%} done")

        yield show


def _rows(found: Fit) -> Iterator[tuple[str, str]]:
    from engine.lab.fit import wording

    for day in found.days:
        yield "Log", day.log
        yield from ((f"  {name}", words) for name, words in wording.conditions(day))
    for heading, findings in wording.groups(found):
        yield from (("", ""), (heading, ""))
        for each in findings:
            yield f"  {wording.title(each)}", f"{wording.change(each)}. {wording.certainty(each)}"
    yield "", ""
    count = len(found.score.stretches)
    yield f"RMS error on {count} unfitted stretches", "Before   Conditions only   After"
    for name, before, unchanged, after in wording.errors(found.score):
        yield f"  {name}", f"{before:>6}{unchanged:>18}{after:>8}"
    yield from (("Warning", warning) for warning in found.warnings)
