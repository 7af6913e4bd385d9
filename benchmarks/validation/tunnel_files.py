"""Readers for the UIUC low-speed airfoil tests and for Sandia's full-circle tables."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from components.base.tables import Floats

_LIBRARY_NAMES = {"Clark-Y": "clark-y", "NACA 2415": "naca2415"}
_NUMBER = r"-?\d*\.\d+"


class Run(NamedTuple):
    """One model of a section at one Reynolds number."""

    model: str
    airfoil: str
    flap_deg: float
    reynolds: float
    alphas_deg: Floats
    lifts: Floats
    drags: Floats
    """In a file of lift, this column holds the moment."""


def _rows(block: str) -> Floats:
    return np.array(re.findall(rf"^\s*({_NUMBER})\s+({_NUMBER})\s+({_NUMBER})", block, re.M), float)


def uiuc_runs(data: Path, suffix: str) -> list[Run]:
    """From the files of lift (LFT) or of drag (DRG)."""
    runs = []
    for path in sorted((data / "airfoils/uiuc_lsat").glob(f"*.{suffix}")):
        head, *blocks = path.read_text().split("Average Reynolds #:")
        title = head.splitlines()[0].removeprefix("Airfoil:").split("(")[0].strip()
        flap = re.search(r"flap = (\d+)", head)
        known = path.stem, _LIBRARY_NAMES.get(title, title.lower()), float(flap[1] if flap else 0)
        runs += [Run(*known, float(block.split()[0]), *_rows(block).T) for block in blocks]
    return runs


def sandia_run(data: Path, reynolds: float) -> Run:
    blocks = (data / "airfoils/full_circle/NACA_0015.dat").read_text().split("Reynolds Number:")
    block = next(block for block in blocks[1:] if float(block.split()[0]) == reynolds)
    return Run("Sandia", "naca0015", 0.0, reynolds, *_rows(block).T)
