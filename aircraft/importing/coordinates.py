"""Airfoil coordinates, in Selig's order (round from the trailing edge) or in Lednicer's."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from aircraft.airfoils.curves import Shape, table_airfoil
from aircraft.airfoils.prediction import predictions
from aircraft.importing.result import Imported, Json
from aircraft.importing.source import Line, Source
from components.base.extras import install_command
from components.base.math.scalars import clamp
from components.base.tables import Floats

_FEWEST_POINTS = 5
_ANGLES_RAD = np.linspace(0, math.pi, 101)
STATIONS = (1 - np.cos(_ANGLES_RAD)) / 2


class Profile(NamedTuple):
    """Heights at `STATIONS`, in chords, and where the shape lay in its file."""

    upper: Floats
    lower: Floats
    nose: tuple[float, float] = (0.0, 0.0)
    length: float = 1.0


def recognises(source: Source) -> bool:
    """Pairs of numbers that go along the chord twice."""
    rows = [line.values for line in source.lines if line.values]
    xs = np.array([row[0] for row in rows if len(row) == 2])
    return bool(
        len(xs) >= max(_FEWEST_POINTS + 2, len(rows) / 2)
        and np.abs(np.diff(xs)).sum() > 1.5 * np.ptp(xs[1:])
    )


def read(source: Source) -> Imported:
    warnings: list[str] = []
    airfoil = airfoil_of(read_profile(source, source.lines), source, warnings)
    return Imported("airfoil", airfoil, warnings)


def read_profile(source: Source, lines: Sequence[Line]) -> Profile:
    points = _points(source, lines)
    counts = points[0]
    if counts.min() >= 2 and not (counts % 1).any() and counts.sum() == len(points) - 1:
        points = points[1:]  # Lednicer's line of counts
    elif counts.min() >= 2 and counts.min() > 1.5 * np.abs(points[1:]).max():
        raise source.error(
            f"announces {counts[0]:g} and {counts[1]:g} points, but has {len(points) - 1}. "
            "Check that it is complete."
        )
    length, nose = float(np.ptp(points[:, 0])), int(points[:, 0].argmin())
    origin = points[nose]
    if points[0, 0] - origin[0] < length / 2:  # each side from the nose, or one loop from it
        turn = int(np.diff(points[:, 0]).argmin()) + 1
        is_loop = points[turn, 0] - origin[0] > length / 2
        turn = int(points[:, 0].argmax()) + 1 if is_loop else turn
        sides = [points[:turn], points[turn - 1 :][::-1] if is_loop else points[turn:]]
    else:
        sides = [points[nose::-1], points[nose:]]
    heights = []
    for side in sides:
        x, y = ((side - origin) / (length or 1)).T
        if len(x) < 3 or np.ptp(x) < 0.9 or np.diff(x).min() < -0.01:
            raise source.error(
                "its points don't go from end to end along each of two sides. Check their order, "
                "and that none are missing."
            )
        heights.append(resampled(x, y))
    lower, upper = sorted(heights, key=np.mean)
    return Profile(upper, lower, (float(origin[0]), float(origin[1])), length)


def _points(source: Source, lines: Sequence[Line]) -> Floats:
    rows = [index for index, line in enumerate(lines) if _is_point(line)]
    if len(rows) < _FEWEST_POINTS:
        raise source.error(f"has fewer than {_FEWEST_POINTS} points of x and y.")
    for line in lines[rows[0] : rows[-1]]:
        if (
            not _is_point(line)
            and any(word[-1].isdigit() for word in line.words[:2])
            and line.text[0] not in "#!"
        ):
            raise source.error(f"should give x and y, not {line.text[:60]!r}.", line)
    return np.array([lines[index].values for index in rows])


def _is_point(line: Line) -> bool:
    return len(line.values) == 2 and all(word[0] in "#!" for word in line.words[2:3])


def resampled(x: Floats, y: Floats) -> Floats:
    """Against the root of x, in which a round nose is smooth."""
    from scipy.interpolate import PchipInterpolator

    roots, first = np.unique(np.sqrt(x), return_index=True)
    return np.asarray(PchipInterpolator(roots, y[first])(np.sqrt(STATIONS).clip(*roots[[0, -1]])))


def airfoil_of(profile: Profile, source: Source, warnings: list[str]) -> Json:
    upper, lower = profile.upper, profile.lower
    line = (upper + lower) / 2
    bow = line - line[-1] * STATIONS
    thickness, camber = float((upper - lower).max()), float(bow[np.abs(bow).argmax()])
    if thickness > 0.5 or abs(camber) > 0.2 or abs(line[-1]) > 0.2:
        raise source.error(
            f"is {thickness:.0%} thick with {camber:.0%} of camber, which is no airfoil. "
            "Check that x and y have the same unit."
        )
    shape = Shape(max(round(thickness, 3), 0.001), round(camber, 3))
    loop = np.column_stack([[*STATIONS[::-1], *STATIONS[1:]], [*upper[::-1], *lower[1:]]])
    try:
        predicted = predictions(loop, shape.camber)
    except ImportError:
        warnings.append(
            "Lift and moment are from thin-airfoil theory, and stall and drag are guessed. For "
            f"real polars, import again after this: {install_command('airfoils')}"
        )
        return shape._asdict() | _thin_airfoil(line, thickness)
    warnings.append("Polars are calculated from the coordinates by NeuralFoil, not measured.")
    return table_airfoil(shape, predicted)


def _thin_airfoil(line: Floats, thickness: float) -> Json:
    """Glauert's integrals of the camber line. The rest is typical of a model's Reynolds number."""
    slopes = np.diff(line) / np.diff(STATIONS)
    cosines = np.cos((_ANGLES_RAD[1:] + _ANGLES_RAD[:-1]) / 2)
    zero_lift_deg = clamp(math.degrees(float(np.mean(slopes * (1 - cosines)))), -15, 15)
    moment = math.pi / 2 * float(np.mean(slopes * (2 * cosines**2 - 1 - cosines)))
    stall_deg = clamp(5 + 45 * thickness, 7, 13) + 0.3 * zero_lift_deg
    return {
        "lift_slope_per_rad": 6.0,
        "zero_lift_deg": round(zero_lift_deg, 2),
        "stall_deg": round(max(stall_deg, zero_lift_deg + 4, 4), 1),
        "cd0": round(0.009 + 0.03 * thickness, 4),
        "cm": round(moment, 4),
    }
