"""The `experiment` command."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from components.base.errors import InputError
from components.base.storage.guard import declare_outputs
from engine.cli import options
from engine.cli.log import Columns
from engine.cli.options import AsJson, number, repeatable, word
from engine.cli.output import load_physics_visibly, print_json, print_table

if TYPE_CHECKING:
    from engine.lab.experiment.experiment import Comparison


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
        list[str] | None,
        repeatable("--change", "PATH=VALUE", "Change any value; += and *= work too."),
    ] = None,
    shared: options.Shared = None,
    seconds: options.Seconds = None,
    log: Annotated[Path | None, typer.Option(help="A flight log: CSV, .bin or .ulg.")] = None,
    column: Columns = None,
    offset: Annotated[
        float, number("--offset", -86_400, 86_400, "The run starts so many seconds into the log.")
    ] = 0,
    log_sticks: Annotated[bool, typer.Option("--log-sticks", help="Fly the log's sticks.")] = False,
    axis: Annotated[
        str | None, word("--axis", ("height", "speed", "roll", "pitch"), "The large plot")
    ] = None,
    plot: options.Plot = None,
    csv: options.Csv = None,
    as_json: AsJson = False,
) -> None:
    """Fly a scenario before and after a change, on two aircraft, or beside a measured log."""
    from engine.lab.experiment.experiment import Experiment, compare
    from engine.lab.flight_log.column_mapping import parse_mapping
    from engine.lab.setups import Change

    if not log and (column or offset or log_sticks):
        raise InputError("--column, --offset and --log-sticks are about a log. Add --log FILE.")
    declare_outputs(plot, csv)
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
    columns = parse_mapping(column or ())
    load_physics_visibly()
    found = compare(
        Experiment(aircraft, scenario, against, changes, both, log, columns, offset, log_sticks)
    )
    if plot:
        from engine.lab import plot_style
        from engine.lab.experiment import overlay

        with plot_style.styled(14):
            plot_style.save(overlay.draw_overlay(found, axis), plot)
    if csv:
        _write_traces(csv, found)
    _report(found, as_json)
    if not all(run.trace for run in found.runs):
        raise typer.Exit(1)


def _write_traces(path: Path, found: Comparison) -> None:
    from engine.lab.measures import TRACED
    from engine.lab.spreadsheets import write_csv

    rows = ((run.label, *values) for run in found.runs for values in zip(*run.trace.values()))
    write_csv(path, ("run", "time_s", *TRACED), rows)


def _report(found: Comparison, as_json: bool) -> None:
    sources = found.log.sources if found.log else {}
    warnings = list(found.warnings())
    if as_json:
        runs = [
            {"label": run.label, "reason": run.reason, **run.figures, "rms_errors": run.errors}
            for run in found.runs
        ]
        print_json({"axis": found.axis, "runs": runs, "log_columns": sources, "warnings": warnings})
        return
    lines = [["", *(run.label for run in found.runs)], *found.table()]
    width = max(len(line[1]) for line in lines) + 3
    print_table(
        [
            *((name, "".join(cell.ljust(width) for cell in cells)) for name, *cells in lines),
            *((f"Log's {name}", source) for name, source in sources.items()),
            *(("Note", remark) for remark in found.remarks()),
            *(("Warning", warning) for warning in warnings),
        ]
    )
