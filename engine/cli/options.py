"""The arguments and options that commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from components.base.errors import InputError, suggest


def number(name: str, low: float, high: float, purpose: str) -> Any:
    def check(value: float | None) -> float | None:
        if value is not None and not low <= value <= high:
            raise InputError(f"{name} should be from {low} to {high}, not {str(value)[:30]}.")
        return value

    return typer.Option(name, callback=check, help=purpose, show_default=False)


def word(name: str, choices: tuple[str, ...], purpose: str) -> Any:
    return typer.Option(
        name, callback=_among(name, choices), help=f"{purpose}: {', '.join(choices)}."
    )


def _among(name: str, choices: tuple[str, ...]) -> Callable[[str | None], str | None]:
    def check(value: str | None) -> str | None:
        if value is not None and value not in choices:
            raise InputError(f"{name}: {value!r} is not known. {suggest(value, choices)}")
        return value

    return check


def repeatable(name: str, metavar: str, purpose: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{purpose} It can be repeated.")


def _picture(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"--plot {path}: the name should end in .png, .svg or .pdf.")
    return path


AircraftName = Annotated[str, typer.Argument(metavar="AIRCRAFT", help="A name or a path.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value.")]
Speed = Annotated[float | None, number("--speed", 0.1, 1000, "Airspeed in m/s; cruise by default.")]
Seconds = Annotated[float | None, number("--seconds", 0, 86_400, "How long to go on.")]
NoDamage = Annotated[bool, typer.Option("--no-damage", help="Nothing breaks.")]
Csv = Annotated[Path | None, typer.Option("--csv", help="Write telemetry to this file.")]
Record = Annotated[Path | None, typer.Option("--record", help="Record the flight in this file.")]
Plot = Annotated[Path | None, typer.Option(callback=_picture, help="Save a PNG, SVG or PDF.")]
Shared = Annotated[
    list[str] | None, repeatable("--set", "PATH=VALUE", "Change a value in every run.")
]
VIEW = word("--view", ("pilot", "chase", "fpv", "orbit"), "The camera")
Screenshot = Annotated[
    Path | None, typer.Option("--screenshot", help="Save the last frame as PNG.")
]
