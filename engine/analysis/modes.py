"""The five natural modes, from the eigenvalues of the real step about a trim."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.aero.strip import StripRow
from components.base.math.vectors import Vec, from_euler, rotation, to_euler, transpose
from components.base.tables import Floats
from components.propulsion.propeller import RotorRow
from components.structure.body import Motion
from engine.analysis.bench import Bench
from systems.bench.trim import Trim

_RIGID = ("u", "v", "w", "p", "q", "r", "roll", "pitch")
_NUDGE = 1e-3


class Mode(NamedTuple):
    frequency_rad_s: float
    """Undamped. For a mode that doesn't oscillate, the size of its pole."""
    damping_ratio: float
    real_per_s: float
    """Of its slowest pole; above zero it grows."""
    imaginary_rad_s: float


def find_modes(bench: Bench, trim: Trim) -> dict[str, Mode]:
    poles, shares = _poles(_step_matrix(bench, trim), bench.simulation.tables.step_s)
    unclaimed = list(range(len(poles)))

    def claim(count: int, *states: str) -> list[complex]:
        """The poles in which `states` take the greatest part. A complex one brings its twin."""
        rows = [_RIGID.index(state) for state in states]
        ranked = sorted(unclaimed, key=lambda pole: -shares[rows, pole].sum())
        reals = [pole for pole in ranked if poles[pole].imag == 0]
        if count == 2 and (ranked[0] not in reals or len(reals) < 2):
            first = next(pole for pole in ranked if pole not in reals)
            chosen = [
                first,
                min(ranked, key=lambda pole: abs(poles[pole] - poles[first].conjugate())),
            ]
        else:
            chosen = (reals if count == 2 else ranked)[:count]
        unclaimed[:] = [pole for pole in unclaimed if pole not in chosen]
        return [complex(poles[pole]) for pole in chosen]

    return {
        "short_period": _describe(claim(2, "w", "q")),
        "phugoid": _describe(claim(2, "u", "pitch")),
        "dutch_roll": _describe(claim(2, "v", "r")),
        "roll": _describe(claim(1, "p")),
        "spiral": _describe(claim(1, "roll")),
    }


def _describe(poles: list[complex]) -> Mode:
    frequency_rad_s = math.prod(map(abs, poles)) ** (1 / len(poles))
    decay_per_s = -sum(pole.real for pole in poles) / len(poles)
    slowest = max(poles, key=lambda pole: pole.real)
    return Mode(
        frequency_rad_s, decay_per_s / (frequency_rad_s or 1), slowest.real, abs(slowest.imag)
    )


def _poles(matrix: Floats, step_s: float) -> tuple[NDArray[Any], Floats]:
    """The poles, and the participation of each state in each."""
    factors, shapes = np.linalg.eig(matrix)
    shares = np.abs(shapes * np.linalg.pinv(shapes).T)
    lasts = np.abs(factors) > 1e-3  # the rest are gone within a step
    shares /= shares.sum(axis=0) + 1e-30
    return np.log(factors[lasts].astype(complex)) / step_s, shares[:, lasts]


def _step_matrix(bench: Bench, trim: Trim) -> Floats:
    """How one step maps small changes of the motion, the wake and the rotors' speeds."""
    simulation, body = bench.simulation, bench.tunnel.body
    bench.tunnel.load(trim.velocity_m_s, trim.controls, attitude=trim.attitude())
    trimmed, tables = simulation.snapshot(), simulation.tables
    lagging = [
        tables[StripRow].column("wake_m_s"),
        tables[StripRow].column("circulation_m2_s"),
        tables[RotorRow].column("speed_rad_s"),
    ]

    def read() -> Floats:
        _, attitude, velocity_m_s, rate_rad_s = body.motion
        rigid = (
            *transpose(rotation(attitude)) @ velocity_m_s,
            *rate_rad_s,
            *to_euler(attitude)[:2],
        )
        return np.concatenate([rigid, *(column.ravel() for column in lagging)])

    def step_from(state: Floats) -> Floats:
        simulation.restore(trimmed)
        u, v, w, p, q, r, roll, pitch = state[: len(_RIGID)].tolist()
        attitude = from_euler(roll, pitch, 0)
        body.motion = Motion(
            body.motion.position_m, attitude, rotation(attitude) @ Vec(u, v, w), Vec(p, q, r)
        )
        rest = state[len(_RIGID) :]
        for column in lagging:
            column.flat, rest = rest[: len(column)], rest[len(column) :]
        simulation.run(trim.controls, track=False)
        return read()

    centre = read()
    nudges = np.eye(len(centre)) * _NUDGE
    return np.column_stack([step_from(centre + by) - step_from(centre - by) for by in nudges]) / (
        2 * _NUDGE
    )
