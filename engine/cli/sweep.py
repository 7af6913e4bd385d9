"""The `sweep` command."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from components.base.errors import InputError, complain
from components.base.storage.guard import check_outputs, declare_outputs
from engine.cli import options
from engine.cli.options import AsJson, number, repeatable
from engine.cli.output import load_physics_visibly, print_json, print_table

if TYPE_CHECKING:
    from engine.lab.sweep.plan import Sweep

_INTERRUPTED = 130


def sweep(
    file: Annotated[
        str | None, typer.Argument(metavar="[SWEEP]", help="A sweep file, or 'envelope'.")
    ] = None,
    aircraft: Annotated[str | None, typer.Option(help="A name or a path.")] = None,
    scenario: Annotated[str | None, typer.Option(help="Fly it. Without, only trim.")] = None,
    vary: Annotated[
        list[str] | None,
        repeatable(
            "--vary", "PATH=VALUES", "A,B,C or LOW:HIGH:STEPS; at random, LOW:HIGH or MEAN~SD."
        ),
    ] = None,
    shared: options.Shared = None,
    samples: Annotated[int | None, typer.Option(help="So many random cases, not a grid.")] = None,
    seed: Annotated[int | None, number("--seed", 0, 2**63 - 1, "For the random cases.")] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", "--csv", help="The results; sweep.csv by default.")
    ] = None,
    plot: options.Plot = None,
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
    from engine.lab.setups import Change
    from engine.lab.spreadsheets import write_csv
    from engine.lab.sweep.checkpoint import Checkpoint
    from engine.lab.sweep.outputs import SIGNATURE, own_or_unused
    from engine.lab.sweep.runner import prepare, run_cases
    from engine.processes import core_count

    given = {"aircraft": aircraft, "scenario": scenario, "samples": samples, "seed": seed}
    plan = _plan(file, vary or [], given | {"show": show})
    plan.cases()  # its mistakes, before the wait for the physics
    out = out or own_or_unused(Path("sweep.csv"))
    if out.is_dir() or not out.name:
        raise InputError(f"{out}: is a folder. Name a file, such as sweep.csv.")
    plot = None if no_plot else plot or own_or_unused(out.with_suffix(".png"))
    declare_outputs(out, plot)
    load_physics_visibly()  # here, so that the workers don't each compile it
    study = prepare(plan, [Change.parse(text) for text in shared or ()])
    check_outputs()  # now that all is read, and before the long wait
    for note in study.notes:
        complain(note)
    cases = list(enumerate(study.sweep.cases()))
    with closing(Checkpoint(out, study.fingerprint(), restart=restart)) as checkpoint:
        if checkpoint.note:
            complain(checkpoint.note)
        resumed, began_s = len(checkpoint.rows), time.perf_counter()
        try:
            running = run_cases(study, cases, checkpoint, jobs or core_count(), scheduler)
            _follow(running, resumed, len(cases))
        except KeyboardInterrupt:
            done = f"{len(checkpoint.rows)} of {len(cases)}"
            complain(f"Stopped after {done} cases. The same command goes on from here.")
            raise typer.Exit(_INTERRUPTED) from None
        wall_s = time.perf_counter() - began_s
        rows = [checkpoint.rows[index] for index, _ in cases]
        write_csv(out, study.columns, (row.values() for row in rows), checkpoint.results_lock)
        if plot:
            from engine.lab import plot_style
            from engine.lab.sweep import charts

            with plot_style.styled():
                plot_style.save(charts.draw_sweep(study, rows), plot, SIGNATURE)
        checkpoint.remove()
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
    from engine.lab.sweep.plan import SWEEP_FORMAT, Axis, Sweep, load_sweep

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
