"""Propeller tables from the UIUC database and from APC."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from aircraft.importing.result import Imported, Json
from aircraft.importing.source import Line, Source
from components.base.tables import Floats
from components.propulsion.propeller import METRES_PER_INCH

_LAYOUTS = {"sweep": ("j", "ct", "cp"), "static": ("rpm", "ct", "cp"), "blade": ("r/r", "beta")}
_SIZE = re.compile(r"(?<![\d.])(\d{1,3}(?:[.,]\d+)?)x(\d{1,3}(?:[.,]\d+)?)([a-z]*)", re.I)
_BLOCK_RPM = re.compile(r"prop\W+rpm\W*(\d+)", re.I)
_USUAL_TIP_M_S = 100.0
_LARGEST_IN = 40  # UIUC labels its smallest propellers in millimetres
_ADVANCE_STEP = 0.02
PITCH_TO_ZERO_THRUST = 0.2
"""An estimate of how far the J of no thrust lies above pitch over diameter."""


class Run(NamedTuple):
    layout: str
    rpm: float | None
    rows: Floats


def _header(line: Line) -> tuple[str, list[int]] | None:
    words = [word.lower() for word in line.words if word != "#"]
    for layout, names in _LAYOUTS.items():
        if set(names) <= set(words):
            return layout, [words.index(name) for name in names]
    return None


def recognises(source: Source) -> bool:
    return any(map(_header, source.lines))


def _runs(source: Source, warnings: list[str]) -> Iterator[Run]:
    blocks: list[tuple[tuple[str, list[int]], float | None, list[Line]]] = []
    rpm = None
    for line in source.lines:
        if match := _BLOCK_RPM.search(line.text):
            rpm = float(match[1])
        elif header := _header(line):
            blocks.append((header, rpm, []))
        elif blocks and line.values:
            blocks[-1][2].append(line)
    for (layout, columns), rpm, lines in blocks:
        rows, width = [], max((len(line.values) for line in lines), default=0)
        for line in lines:
            if rpm and len(line.values) <= 2:
                warnings.append("Rows for which APC's calculation gave no answer are dropped.")
                continue
            values = source.numbers(line, max(width, max(columns) + 1), "a number in each column")
            rows.append(row := [values[column] for column in columns])
            if layout != "blade" and max(map(abs, row[1:])) > 2:
                raise source.error(
                    f"CT {row[1]:g} and CP {row[2]:g} can't be right. If the numbers have decimal "
                    "commas, separate the cells with semicolons.",
                    line,
                )
        if rows:
            yield Run(layout, rpm, np.array(rows))


def read_all(sources: list[Source]) -> Imported:
    warnings: list[str] = []
    runs = [run for source in sources for run in _runs(source, warnings)]
    if not runs:
        raise sources[0].error("has no rows of numbers under its header.")
    labels = [label for source in sources if (label := _label(source))]
    for label in labels:
        if (
            label["diameter_in"] != labels[0]["diameter_in"]
            or label["pitch_in"] != labels[0]["pitch_in"]
        ):
            raise sources[0].error("the files are of different propellers. Import each alone.")
    propeller = labels[0] if labels else _guessed_label(runs, warnings)
    table = _table(runs, propeller["diameter_in"], warnings)
    if any(run.layout == "blade" for run in runs):
        warnings.append("The blade's chords and angles are dropped: its label gives its shape.")
    if not table:
        warnings.append("There are no measurements, so thrust is calculated. Add its other files.")
    elif table[-1][0] == 0:
        warnings.append("Only static thrust is measured. Add its sweeps of J for thrust in flight.")
    elif table[0][0] > 0.05 or table[-1][1] > 0.03:
        reach = f"{table[0][0]:.2f} to {table[-1][0]:.2f}"
        warnings.append(f"J runs from {reach}, and the rest is calculated. Add its other files.")
    if table:
        warnings.append("Only J, CT and CP are kept.")
    return Imported("propeller", propeller | {"table": table or None}, warnings)


def _label(source: Source) -> Json | None:
    """From APC's title, or else from the file's name, such as apcsf_10x4.7_static.txt."""
    titles = [line.text for line in source.lines[:5] if not line.values]
    for text in (*titles, source.path.stem):
        if match := _SIZE.search(text):
            diameter, pitch = (float(figure.replace(",", ".")) for figure in match.groups()[:2])
            if "per3" in text.lower():  # APC's file names leave out the decimal points
                diameter /= 10 if diameter > 30 else 1
                while pitch > 2 * diameter > 0:
                    pitch /= 10
            elif diameter > _LARGEST_IN:
                diameter, pitch = diameter / 25.4, pitch / 25.4
            series = f"{text[: match.start()].strip('_ ')[-2:]} {match[3]}".lower().split()
            blades = re.search(r"_([2-6])b_|\d[a-z]*-([3-6])\b", text, re.I)
            is_sport = "sp" in series or (text in titles and not match[3])
            return {
                "diameter_in": diameter,
                "pitch_in": pitch,
                "blades": int(blades[1] or blades[2]) if blades else 2,
                "style": "slow-fly" if "sf" in series else "sport" if is_sport else "electric",
            }
    return None


def _guessed_label(runs: list[Run], warnings: list[str]) -> Json:
    ratio = 0.6
    for layout, _, rows in runs:
        if layout == "blade":
            ratio = 0.75 * math.pi * math.tan(math.radians(np.interp(0.75, *rows.T)))
        elif layout == "sweep" and rows[:, 1].min() < 0.03:
            ratio = float(rows[np.abs(rows[:, 1]).argmin(), 0]) - PITCH_TO_ZERO_THRUST
    pitch_in = round(10 * max(ratio, 0.2), 1)
    warnings.append(
        f"No size such as 10x7 is in the file's name or title, so it is guessed as 10x{pitch_in}. "
        "Correct diameter_in and pitch_in: thrust goes with the fourth power of the diameter."
    )
    return {"diameter_in": 10.0, "pitch_in": pitch_in}


def _table(runs: list[Run], diameter_in: float, warnings: list[str]) -> list[list[float]]:
    """One curve serves at every speed, so it is taken near a usual one."""
    usual_rpm = 60 * _USUAL_TIP_M_S / (math.pi * max(diameter_in, 0.5) * METRES_PER_INCH)
    sweeps = [run.rows for run in runs if run.layout == "sweep" and not run.rpm]
    if blocks := {run.rpm: run.rows for run in runs if run.rpm}:
        rpm = min(blocks, key=lambda rpm: abs(rpm - usual_rpm))
        sweeps.append(blocks[rpm])
        warnings.append(f"The table for {rpm:.0f} rpm serves at every speed.")
    if len(sweeps) > 1:
        warnings.append("Sweeps at different speeds are averaged into one curve.")
    table = _averaged(sweeps) if sweeps else []
    if statics := [row for run in runs if run.layout == "static" for row in run.rows.tolist()]:
        rpm, *static = min(statics, key=lambda row: abs(row[0] - usual_rpm))
        warnings.append(f"The static row for {rpm:.0f} rpm serves at every speed.")
        table = [[0.0, *static], *(row for row in table if row[0] > 0)]
    return table


def _averaged(sweeps: list[Floats]) -> list[list[float]]:
    sweeps = [rows[np.unique(rows[:, 0], return_index=True)[1]] for rows in sweeps]
    advances = np.unique(np.concatenate(sweeps)[:, 0])
    if len(sweeps) > 1:
        advances = advances[np.unique(advances // _ADVANCE_STEP, return_index=True)[1]]
    curves = [
        [np.interp(advances, rows[:, 0], column, math.nan, math.nan) for column in rows.T]
        for rows in sweeps
    ]
    table: list[list[float]] = np.nanmean(curves, axis=0).T.round(5).tolist()
    return table
