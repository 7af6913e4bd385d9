"""The commands that try changes: `experiment` and `sweep`."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from components.base.errors import InputError
from engine.cli import options
from engine.cli.options import AsJson, number, refuse_to_overwrite, word
from engine.cli.output import complain, load_physics_visibly, print_json, print_table

if TYPE_CHECKING:
    from engine.lab.experiment import Comparison
    from engine.lab.plan import Sweep

_INTERRUPTED = 130


def _texts(name: str, metavar: str, purpose: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{purpose} It can be repeated.")


def _picture(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"--plot {path}: the name should end in .png, .svg or .pdf.")
    return path


Plot = Annotated[Path | None, typer.Option(callback=_picture, help="Save a PNG, SVG or PDF.")]
Shared = Annotated[list[str] | None, _texts("--set", "PATH=VALUE", "Change a value in every run.")]


def experiment(
    aircraft: options.AircraftName,
    scenario: Annotated[
        str, typer.Argument(metavar="[SCENARIO]", help="A name or a path.")
    ] = "cruise",
    against: Annotated[str | None, typer.Option(metavar="AIRCRAFT", help="A second one.")] = None,
    battery: Annotated[
        float | None, number("--battery", -10, 10, "Move the battery this many metres forward.")
    ] = None,
    span: Annotated[float | None, number("--span", 0.01, 200, "A new span, in metres.")] = None,
    mass: Annotated[float | None, number("--mass", 0.001, 1e6, "A new total mass, in kg.")] = None,
    motor: Annotated[float | None, number("--motor", 1, 1e5, "A new kV for every motor.")] = None,
    change: Annotated[
        list[str] | None, _texts("--change", "PATH=VALUE", "Change any value; += and *= work too.")
    ] = None,
    shared: Shared = None,
    seconds: options.Seconds = None,
    log: Annotated[Path | None, typer.Option(help="A measured flight, as CSV.")] = None,
    column: Annotated[
        list[str] | None, _texts("--column", "QUANTITY=NAME", "Which of the log's columns is what.")
    ] = None,
    offset: Annotated[
        float, number("--offset", -86_400, 86_400, "The run starts so many seconds into the log.")
    ] = 0,
    log_sticks: Annotated[bool, typer.Option("--log-sticks", help="Fly the log's sticks.")] = False,
    axis: Annotated[
        str | None, word("--axis", ("height", "speed", "roll", "pitch"), "The large plot")
    ] = None,
    plot: Plot = None,
    csv: options.Csv = None,
    as_json: AsJson = False,
) -> None:
    """Fly a scenario before and after a change, on two aircraft, or beside a measured log."""
    from engine.lab.experiment import Experiment, compare
    from engine.lab.setups import Change, split_assignment

    if not log and (column or offset or log_sticks):
        raise InputError("--column, --offset and --log-sticks are about a log. Add --log FILE.")
    refuse_to_overwrite([*_files(scenario, aircraft, against), *filter(None, [log])], [plot, csv])
    common = (
        Change("battery_x_m", "+=", battery),
        Change("span_m", "=", span),
        Change("motor_kv", "=", motor),
        Change("mass_kg", "=", mass),
    )
    changes = [*(one for one in common if one.value is not None), *map(Change.parse, change or ())]
    both = [Change.parse(text) for text in shared or ()]
    if seconds is not None:
        both.append(Change("scenario.seconds", "=", seconds))
    columns = {name: source for name, _, source in map(split_assignment, column or ())}
    load_physics_visibly()
    found = compare(
        Experiment(aircraft, scenario, against, changes, both, log, columns, offset, log_sticks)
    )
    if plot:
        from engine.lab import look, overlay

        with look.styled(14):
            look.save(overlay.draw_overlay(found, axis), plot)
    if csv:
        _write_traces(csv, found)
    _report(found, as_json)
    if not all(run.trace for run in found.runs):
        raise typer.Exit(1)


def _files(scenario: str | None, *aircraft: str | None) -> list[Path]:
    from aircraft.shelf import AIRCRAFT
    from engine.shelf import SCENARIOS

    scenarios = [SCENARIOS.find(scenario)] if scenario else []
    return [*map(AIRCRAFT.find, filter(None, aircraft)), *scenarios]


def _write_traces(path: Path, found: Comparison) -> None:
    from engine.lab.measures import TRACED
    from engine.lab.sheets import write_csv

    rows = ((run.label, *values) for run in found.runs for values in zip(*run.trace.values()))
    write_csv(path, ("run", "time_s", *TRACED), rows)


def _report(found: Comparison, as_json: bool) -> None:
    sources = found.log.sources if found.log else {}
    if as_json:
        runs = [
            {"label": run.label, "reason": run.reason, **run.figures, "rms_errors": run.errors}
            for run in found.runs
        ]
        print_json({"axis": found.axis, "runs": runs, "log_columns": sources})
        return
    lines = [["", *(run.label for run in found.runs)], *found.table()]
    width = max(len(line[1]) for line in lines) + 3
    print_table(
        [
            *((name, "".join(cell.ljust(width) for cell in cells)) for name, *cells in lines),
            *((f"Log's {name}", source) for name, source in sources.items()),
            *(("Note", remark) for remark in found.remarks()),
        ]
    )


def sweep(
    file: Annotated[
        str | None, typer.Argument(metavar="[SWEEP]", help="A sweep file, or 'envelope'.")
    ] = None,
    aircraft: Annotated[str | None, typer.Option(help="A name or a path.")] = None,
    scenario: Annotated[str | None, typer.Option(help="Fly it. Without, only trim.")] = None,
    vary: Annotated[
        list[str] | None,
        _texts("--vary", "PATH=VALUES", "A,B,C or LOW:HIGH:STEPS; at random, LOW:HIGH or MEAN~SD."),
    ] = None,
    shared: Shared = None,
    samples: Annotated[int | None, typer.Option(help="So many random cases, not a grid.")] = None,
    seed: Annotated[int | None, number("--seed", 0, 2**63 - 1, "For the random cases.")] = None,
    out: Annotated[Path, typer.Option("--out", "-o", "--csv", help="The results.")] = Path(
        "sweep.csv"
    ),
    plot: Plot = None,
    no_plot: Annotated[bool, typer.Option("--no-plot", help="Draw none.")] = False,
    show: Annotated[str | None, typer.Option(metavar="COLUMN", help="The result to plot.")] = None,
    jobs: Annotated[
        int | None, number("--jobs", 1, 1024, "Processes; one a core by default.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster's.")
    ] = None,
    restart: Annotated[
        bool, typer.Option("--restart", help="Discard an unfinished sweep.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Trim or fly a grid of cases, or random ones. The same command resumes an interrupted one."""
    from engine.lab.journal import Journal
    from engine.lab.plan import SWEEPS
    from engine.lab.setups import Change
    from engine.lab.sheets import write_csv
    from engine.lab.sweep import prepare, run_cases
    from engine.lab.workers import core_count

    given = {"aircraft": aircraft, "scenario": scenario, "samples": samples, "seed": seed}
    plan = _plan(file, vary or [], given | {"show": show})
    plan.cases()  # its mistakes, before the wait for the physics
    if out.is_dir() or not out.name:
        raise InputError(f"{out}: is a folder. Name a file, such as sweep.csv.")
    plot = None if no_plot else plot or out.with_suffix(".png")
    inputs = [*_files(plan.scenario, plan.aircraft), *([SWEEPS.find(file)] if file else [])]
    refuse_to_overwrite(inputs, [out, plot])
    load_physics_visibly()  # here, so that the workers don't each compile it
    study = prepare(plan, [Change.parse(text) for text in shared or ()])
    for note in study.notes:
        complain(note)
    cases = list(enumerate(study.sweep.cases()))
    journal = Journal(out.with_name(f"{out.name}.progress"), study.fingerprint(), restart=restart)
    resumed, began_s = len(journal.rows), time.perf_counter()
    try:
        running = run_cases(study, cases, journal, jobs or core_count(), scheduler)
        _follow(running, resumed, len(cases))
    except KeyboardInterrupt:
        done = len(journal.rows)
        complain(f"Stopped after {done} of {len(cases)} cases. The same command goes on from here.")
        raise typer.Exit(_INTERRUPTED) from None
    wall_s = time.perf_counter() - began_s
    rows = [journal.rows[index] for index, _ in cases]
    write_csv(out, study.columns, (row.values() for row in rows))
    if plot:
        from engine.lab import charts, look

        with look.styled():
            look.save(charts.draw_sweep(study, rows), plot)
    journal.remove()
    counts = Counter(row["status"] for row in rows)
    if as_json:
        tally = {status.replace("-", "_"): counts[status] for status in ("ok", "no-trim", "failed")}
        files = {"csv": str(out), "plot": plot and str(plot)}
        print_json({"cases": len(rows), **tally, "resumed": resumed, "wall_s": wall_s, **files})
    else:
        failures = [("First failure", row["reason"]) for row in rows if row["status"] == "failed"]
        tallied = ", ".join(f"{count} {status}" for status, count in counts.most_common())
        print_table(
            [
                ("Cases", f"{len(rows)}: {tallied}"),
                *failures[:1],
                ("Time", f"{wall_s:.1f} s" + f", with {resumed} cases done before" * bool(resumed)),
                ("Written", ", ".join(str(path) for path in (out, plot) if path)),
            ]
        )
    if not counts["ok"]:
        raise typer.Exit(1)


def _plan(file: str | None, vary: list[str], given: dict[str, Any]) -> Sweep:
    """The file's, with the options laid over it. An axis takes the place of one on its path."""
    from engine.lab.plan import SWEEP_FORMAT, Axis, Sweep, load_sweep

    plan = load_sweep(file) if file else Sweep(format=SWEEP_FORMAT)
    added = [Axis.from_option(text) for text in vary]
    axes = list(plan.vary)
    for axis in added:
        old = next((old for old in plan.vary if old.path == axis.path and old in axes), None)
        if old:
            axes[axes.index(old)] = axis
        else:
            axes.append(axis)
    changes = {key: value for key, value in given.items() if value is not None}
    return Sweep.parse(dict(plan) | changes | {"vary": axes}, "The options")


def _follow(rows: Iterator[object], done: int, total: int) -> None:
    """A bar on a terminal, and elsewhere a line every ten seconds."""
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    every_s, shown_s = 0.1 if console.is_terminal else 10.0, time.monotonic()
    # With no thread to refresh it, so that the workers can be forked.
    with progress.Progress(
        *columns, console=console, auto_refresh=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Sweep", total=total, completed=done)
        for count, _ in enumerate(rows, done + 1):
            bar.advance(task)
            if time.monotonic() - shown_s > every_s:
                shown_s = time.monotonic()
                bar.refresh() if console.is_terminal else complain(f"{count} of {total} cases")
