"""The `tunnel` command."""

from pathlib import Path
from typing import Annotated

import typer

from components.base.errors import InputError
from components.base.storage.guard import declare_outputs
from engine.cli import options
from engine.cli.options import AsJson, number, repeatable
from engine.cli.output import load_physics_visibly, print_json, print_line

_MOST_ROWS = 20_000
_RATES = dict.fromkeys("pqr", (-2.0, 2.0))


def tunnel(
    aircraft: options.AircraftName,
    speed: Annotated[float, number("--speed", 0.1, 1000, "Airspeed in m/s.")],
    alpha: Annotated[
        str,
        typer.Option(metavar="LIST", help="Angles of attack in degrees: A,B,C or LOW:HIGH:STEPS."),
    ],
    beta: Annotated[
        str, typer.Option(metavar="LIST", help="Sideslips in degrees, with the wind on the right.")
    ] = "0",
    control: options.Controls = None,
    rate: Annotated[
        list[str] | None, repeatable("--rate", "p=0.04", "Turn it: pb/2V, qc/2V or rb/2V.")
    ] = None,
    altitude: options.Altitude = 0,
    carry_on: Annotated[
        bool,
        typer.Option("--carry-on", help="Keep the flow from row to row, so that a stall lingers."),
    ] = False,
    csv: Annotated[Path | None, typer.Option("--csv", help="Write the rows to this file.")] = None,
    plot: options.Plot = None,
    as_json: AsJson = False,
) -> None:
    """Hold an aircraft in a wind tunnel, and measure its forces and moments."""
    from aircraft.spawn import load_bundle
    from engine.lab.spreadsheets import write_csv

    alphas_deg, betas_deg = _angles_deg("--alpha", alpha, 180), _angles_deg("--beta", beta, 90)
    if (count := len(alphas_deg) * len(betas_deg)) > _MOST_ROWS:
        raise InputError(f"That is {count:,} rows; the limit is {_MOST_ROWS:,}. Use fewer angles.")
    controls, rates = options.channels(control), options.named_numbers("--rate", rate, _RATES)
    bundle = load_bundle(aircraft)
    declare_outputs(csv, plot)
    load_physics_visibly()
    from engine.analysis.wind_tunnel import run_tunnel

    run = run_tunnel(
        bundle,
        speed,
        alphas_deg,
        betas_deg,
        controls=controls,
        rates=rates,
        altitude_m=altitude,
        carries_on=carry_on,
    )
    if csv:
        write_csv(csv, list(run.rows[0]), (row.values() for row in run.rows))
    if plot:
        from engine.lab import plot_style, tunnel_plot

        with plot_style.styled():
            plot_style.save(tunnel_plot.draw_tunnel(run), plot)
    if as_json:
        print_json(run)
        return
    size = "{area_m2:.4g} m², span {span_m:.4g} m, chord {chord_m:.4g} m".format(**run.reference)
    print_line(f"{run.name} at {speed:g} m/s, with a reference of {size}")
    print_line(" ".join(f"{name:>9}" for name in run.rows[0]))
    for row in run.rows:
        cells = (f"{value:z9.{2 if '_deg' in name else 4}f}" for name, value in row.items())
        print_line(" ".join(cells))
    for note in run.notes:
        print_line(f"Note: {note}")


def _angles_deg(option: str, text: str, most_deg: float) -> list[float]:
    """Any item of a list may be a range, so `0:20:21,19:0:20` goes up and comes down."""
    import numpy as np

    angles_deg: list[float] = []
    for item in text.split(","):
        words = item.split(":")
        if len(words) not in (1, 3):
            raise InputError(
                f"{option}: {item[:40]!r} should be a number or LOW:HIGH:STEPS, as in -5:20:26."
            )
        ends_deg = [options.number_in(option, word, -most_deg, most_deg) for word in words[:2]]
        first_deg, last_deg = ends_deg[0], ends_deg[-1]
        fewest = 1 if first_deg == last_deg else 2  # both ends are among the steps
        steps = (
            options.number_in(f"{option} STEPS", words[2], fewest, _MOST_ROWS) if words[2:] else 1
        )
        if steps % 1:
            raise InputError(f"{option}: STEPS is how many angles, so {steps:g} should be whole.")
        angles_deg += np.linspace(first_deg, last_deg, int(steps)).round(10).tolist()
        if len(angles_deg) > _MOST_ROWS:
            raise InputError(f"{option} has more than {_MOST_ROWS:,} angles. Use fewer.")
    return angles_deg
