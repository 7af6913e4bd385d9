"""How two of a log's columns go together."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from engine.lab.flight_log.checks.timestamps import usual_step

if TYPE_CHECKING:
    from components.base.tables import Floats

_LEAST_ROWS = 10


def correlation(first: Floats, second: Floats) -> float:
    """Spearman's, since telemetry has spikes. It is 0 if there is too little to go by."""
    is_known = np.isfinite(first) & np.isfinite(second)
    if is_known.sum() < _LEAST_ROWS:
        return 0.0
    a, b = _centred_ranks(first[is_known]), _centred_ranks(second[is_known])
    return float(a @ b / size) if (size := np.sqrt((a @ a) * (b @ b))) else 0.0


def verdict(times_s: Floats, first: Floats, second: Floats) -> int:
    """1 if they rise together, -1 if one falls as the other rises, and 0 if it may be chance."""
    # A flight gives about one independent sample a second.
    seconds = np.isfinite(first + second).sum() * min(usual_step(times_s), 1)
    least = np.clip(3 / np.sqrt(max(seconds, 1)), 0.15, 0.8)
    found = correlation(first, second)
    return int(np.sign(found)) if abs(found) >= least else 0


def rate(times_s: Floats, values: Floats, span_s: float, lag_s: float = 0.0) -> Floats:
    """The mean rate of change over a span whose middle is `lag_s` after each row."""
    is_known = np.isfinite(values)
    if not is_known.any():
        return values
    half_s = max(span_s, usual_step(times_s)) / 2
    late, early = (
        np.interp(times_s + lag_s + shift_s, times_s[is_known], values[is_known])
        for shift_s in (half_s, -half_s)
    )
    return np.where(is_known, (late - early) / (2 * half_s), np.nan)


def unwrapped(angles_deg: Floats) -> Floats:
    smooth, is_known = angles_deg.copy(), np.isfinite(angles_deg)
    smooth[is_known] = np.unwrap(angles_deg[is_known], period=360)
    return smooth


def _centred_ranks(values: Floats) -> Floats:
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = (np.cumsum(counts) - counts / 2)[places] - len(values) / 2
    return ranks
