"""An experiment, flown and drawn, as the game's worker process makes it."""

import io
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from components.base.errors import InputError
from engine.lab.experiment import Experiment, compare


class Exhibit(NamedTuple):
    problem: str = ""
    """Why there is nothing to show."""
    pixels: NDArray[np.uint8] | None = None
    png: bytes = b""
    axis: str = ""
    remarks: tuple[str, ...] = ()


def exhibit(job: tuple[Experiment, str | None]) -> Exhibit:
    """The job's second half is the axis to draw large, if not the one under test."""
    from engine.lab import look, overlay  # the game itself has no use for matplotlib

    experiment, axis = job
    try:
        found = compare(experiment)
    except InputError as error:
        return Exhibit(str(error))
    with look.styled(16):
        overlay.draw_overlay(found, axis).savefig(png := io.BytesIO(), format="png", dpi=100)
    remarks = list(found.remarks())
    if found.log:
        remarks.append(f"From the log: {', '.join(found.log.sources.values())}.")
    pixels = np.asarray(Image.open(png).convert("RGB"))
    return Exhibit("", pixels, png.getvalue(), axis or found.axis, tuple(remarks))
