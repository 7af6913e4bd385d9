"""Logs written for a test, in the layouts of the programs that save them."""

import re
from pathlib import Path

import numpy as np

from engine.lab.flight_log.column_mapping import parse_mapping
from engine.lab.flight_log.reader import read_log

SAMPLES = Path(__file__).parent / "samples"
TIMES_S = np.arange(0, 60, 0.2)
WAVE = np.sin(TIMES_S)


def written(text, name="log.csv"):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return Path(name)


def rows_of(columns, gap=","):
    """A single value stands for a whole column of it."""
    cells = np.broadcast_arrays(*map(np.asarray, columns))
    return "".join(gap.join(map(str, row)) + "\n" for row in zip(*cells))


def table(columns, gap=","):
    return written(gap.join(columns) + "\n" + rows_of(columns.values(), gap))


def radio_log(sensors, rud=0, ele=0, thr=0, ail=0, names=("Rud", "Ele", "Thr", "Ail"), after=()):
    clock = [f"10:20:{time_s:06.3f}" for time_s in TIMES_S]
    sticks = {name: np.rint(each).astype(int) for name, each in zip(names, (rud, ele, thr, ail))}
    columns = {"Date": "2030-05-04", "Time": clock} | sensors | sticks | dict(after)
    return table(columns | {"SA": -1, "LSW": "0x0000000000000000", "TxBat(V)": 7.9})


def warning(log, words):
    (found,) = (each for each in log.warnings if words in each)
    return found


def cured(path, words):
    """The log, read again with the options that a warning gives."""
    options = re.findall(r'--column "([^"]*)"', warning(read_log(path), words))
    assert options
    return read_log(path, parse_mapping(options))
