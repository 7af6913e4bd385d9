"""An experiment, flown and drawn, as the game's worker process makes it."""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from components.base.errors import InputError
from engine.lab.experiment.experiment import Experiment, compare


class Preview(NamedTuple):
    problem: str = ""
    """Why there is nothing to show."""
    pixels: NDArray[np.uint8] | None = None
    png: bytes = b""
    axis: str = ""
    remarks: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    flights: tuple[tuple[float, float], ...] = ()
    """When each of the log's starts and ends, from its first row."""


def make_preview(job: tuple[Experiment, str | None]) -> Preview:
    """The job's second half is the axis to draw large, if not the one under test."""
    from engine.lab import plot_style
    from engine.lab.experiment import overlay

    experiment, axis = job
    try:
        found = compare(experiment)
    except InputError as error:
        return Preview(str(error))
    with plot_style.styled(16):
        overlay.draw_overlay(found, axis).savefig(png := io.BytesIO(), format="png", dpi=100)
    remarks = list(found.remarks())
    flights = []
    if found.log:
        offset_s = experiment.offset_s
        flights = [(round(start + offset_s, 3), end + offset_s) for start, end in found.log.flights]
        remarks.append(f"From the log: {', '.join(found.log.sources.values())}.")
    pixels = np.asarray(Image.open(png).convert("RGB"))
    notes = tuple(remarks), tuple(found.warnings()), tuple(flights)
    return Preview("", pixels, png.getvalue(), axis or found.axis, *notes)
