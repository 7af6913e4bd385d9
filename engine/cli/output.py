"""What the commands print: tables for people, or one JSON value for programs."""

import dataclasses
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import Any

import orjson
import typer

from components.base.errors import InputError, complain, printable


def print_raw(data: str | bytes) -> None:
    try:
        typer.echo(data, nl=False)
    except BrokenPipeError:
        raise  # typer ends quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise InputError(f"Standard output can't be written: {error.strerror}.") from None


def print_line(text: str) -> None:
    encoding = sys.stdout.encoding if sys.stdout else "utf-8"
    print_raw(printable(text).encode(encoding, "replace").decode(encoding) + "\n")


def print_json(value: Any) -> None:
    """In UTF-8, whatever the terminal's encoding."""
    print_raw(orjson.dumps(plain(value), option=orjson.OPT_INDENT_2) + b"\n")


def plain(value: Any) -> Any:
    """As dictionaries and lists. Vectors and matrices become lists, other named tuples objects."""
    if dataclasses.is_dataclass(value):
        value = vars(value)
    elif isinstance(value, tuple) and getattr(value, "_fields", ("x",))[0] != "x":
        value = dict(zip(value._fields, value))  # type: ignore[attr-defined]
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, str):  # a file's name may hold bytes that are not Unicode
        return value.encode(errors="replace").decode()
    return float(value) if isinstance(value, float) else value


def print_table(rows: Iterable[tuple[str, str]]) -> None:
    rows = list(rows)
    width = max(len(label) for label, _ in rows)
    for label, text in rows:
        print_line(f"{label:<{width}}  {text}".rstrip())


def load_physics_visibly() -> None:
    """Say so if the physics has to be compiled, with a progress bar where there is a terminal."""
    from engine.sim.compiling import compiled_share, load_physics

    with ExitStack() as showing:

        def show() -> None:
            from rich.console import Console
            from rich.live import Live
            from rich.progress_bar import ProgressBar

            def bar() -> ProgressBar:
                return ProgressBar(total=1, completed=compiled_share(), width=40)

            complain("Compiling the physics. This happens once, and takes under a minute.")
            console = Console(stderr=True)
            if console.is_terminal:
                showing.enter_context(Live(console=console, get_renderable=bar, transient=True))

        load_physics(show)
