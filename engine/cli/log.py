"""The `log` command."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli.options import AsJson, repeatable
from engine.cli.output import print_json, print_table

Columns = Annotated[
    list[str] | None, repeatable("--column", "QUANTITY=NAME", "Which of the log's columns is what.")
]
_KINDS = {
    "radio": "A radio's log (EdgeTX, OpenTX or Ethos)",
    "blackbox": "A blackbox log (Betaflight or INAV)",
    "ardupilot": "ArduPilot's log",
    "px4": "PX4's log",
    "propwash": "Propwash's telemetry",
    "table": "A table",
}


def log(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A flight log: CSV, .bin or .ulg.")],
    column: Columns = None,
    as_json: AsJson = False,
) -> None:
    """Show how a flight log is read: its columns, their ranges, and any doubts."""
    from engine.lab.flight_log.column_mapping import parse_mapping
    from engine.lab.flight_log.reader import read_log

    found = read_log(file, parse_mapping(column or ()))
    ranges, rows = found.ranges(), len(found.trace["time_s"])
    seconds = ranges["time_s"][1]
    if as_json:
        print_json(
            {"kind": found.kind, "seconds": seconds, "rows": rows, "flights": found.flights}
            | {"columns": found.sources, "ranges": ranges, "warnings": found.warnings}
        )
        return
    print_table(
        [
            ("Read as", f"{_KINDS[found.kind]}: {rows:,} rows in {seconds:.1f} s"),
            ("", f"{'Least':>9}{'Most':>10}  From"),
            *(
                (name, f"{least:z9.2f} {most:z9.2f}  {found.sources[name]}")
                for name, (least, most) in ranges.items()
            ),
            *(("Warning", warning) for warning in found.warnings),
        ]
    )
