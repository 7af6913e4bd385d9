"""From a log's file to its table. A binary log is named, and a vast blackbox log is thinned."""

import io
import math
import re
from contextlib import suppress
from pathlib import Path

from aircraft.text_tables import MAX_CELLS, MAX_LINES, MAX_TEXT_BYTES, TextTable, ragged_table
from components.base.errors import InputError
from components.base.storage.files import decode_text, read_bytes
from engine.lab.flight_log.parsed_log import Kind

MAX_BLACKBOX_BYTES = 512 * 2**20
_HEAD_BYTES = 2**16
_BLACKBOX_HEADER = re.compile(rb'(?m)^"?loopIteration"?[,;\t].*\n')
_MAVLOGDUMP = "pymavlink's `mavlogdump.py --format csv --types ATTITUDE FILE > flight.csv`"
_AUTOPILOTS: dict[Kind, bytes] = {"ardupilot": rb"\xa3\x95|FMT, ?128,", "px4": rb"ULog\x01\x12\x35"}
_SIGNATURES = (
    (
        rb"(?s).*?H Product:Blackbox",  # a flash chip's dump may start with other bytes
        "a Betaflight or INAV blackbox log, in binary",
        "`blackbox_decode --merge-gps FILE`, or the Blackbox Explorer's Export CSV",
    ),
    (rb"(?s)\x00[\x04-\x08].{6}[\xfd\xfe]", "a MAVLink log", _MAVLOGDUMP),
    (rb"\x89MCAP", "a recording", "`propwash export FILE flight.csv`"),
    (rb"PK\x03\x04|\xd0\xcf\x11\xe0", "a workbook or an archive", "the program that made it"),
)


def autopilot_of(path: Path) -> Kind | None:
    """Whose own log it is, if it is no table."""
    head = _head(path)
    return next((kind for kind, start in _AUTOPILOTS.items() if re.match(start, head)), None)


def load_table(path: Path) -> tuple[TextTable, list[str]]:
    """With a warning, if rows are left out."""
    head = _head(path)
    for signature, kind, tool in _SIGNATURES:
        if re.match(signature, head):
            raise InputError(f"{path}: is {kind}. Export it as CSV with {tool}.")
    header = _BLACKBOX_HEADER.search(head)
    data = read_bytes(path, MAX_BLACKBOX_BYTES if header else MAX_TEXT_BYTES)
    warnings = []
    if header and (stride := _stride(data)) > 1:
        data = _thinned(data, header.end(), stride, path)
        warnings.append(
            f"The log is large, so one row in {stride} is read. Brief peaks may be lost."
        )
    return ragged_table(decode_text(data, path), path), warnings


def _head(path: Path) -> bytes:
    """Empty for a pipe, which can't be read twice, and for a file that `read_bytes` will refuse."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_HEAD_BYTES)
    return b""


def _stride(data: bytes) -> int:
    """A few minutes at 2 kHz are over a table's limits, and far denser than a run's steps."""
    cells = sum(map(data.count, (b",", b";", b"\t")))
    share = max(len(data) / MAX_TEXT_BYTES, cells / MAX_CELLS)
    return math.ceil(share / 0.75)  # rows differ in length, and each blank line counts as a cell


def _thinned(data: bytes, start: int, stride: int, path: Path) -> bytes:
    """The other rows become blank lines, so that messages give the right line numbers."""
    if data.count(b"\n") <= MAX_LINES:
        (rows := io.BytesIO(data)).seek(start)
        kept = (b"\n" if place % stride else row for place, row in enumerate(rows))
        if len(thinned := data[:start] + b"".join(kept)) <= MAX_TEXT_BYTES:
            return thinned
    raise InputError(f"{path}: has too many lines, or one far too long. Export a shorter flight.")
