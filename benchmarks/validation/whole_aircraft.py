"""The Ultra Stick 120 through the stall, against NASA Langley's 12-foot tunnel."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from aircraft.bundle import Bundle
from benchmarks.validation.figure import Figure, for_information
from benchmarks.validation.wings import Model
from components.base.tables import Floats
from engine.analysis.bench import Bench

_SPEED_M_S = 12.5  # an estimate, since the tables don't say
ALPHAS_DEG = np.arange(-3.0, 42.5, 0.5)


class Curves(NamedTuple):
    ours: dict[str, Floats]
    """At `ALPHAS_DEG`."""
    measured: dict[str, Floats]

    def at(self, key: str, alpha_deg: float) -> tuple[float, float]:
        return (
            float(np.interp(alpha_deg, ALPHAS_DEG, self.ours[key])),
            float(np.interp(alpha_deg, self.measured["alpha_deg"], self.measured[key])),
        )


def compare(data: Path) -> Curves:
    folder = data / "uav/ultrastick120"
    source = json.loads((folder / "ultrastick120.json").read_text())
    for entity in source["entities"]:  # as `tunnel` does, leave the propeller's force out
        for key in ("motor", "propeller"):
            entity.pop(key, None)
    model = Model(Bench(Bundle.parse(source, "Ultra Stick 120")), _SPEED_M_S)
    ours = {key: model.curve(key, ALPHAS_DEG) for key in ("CL", "CD", "Cm")}
    ours |= {f"{key}_beta": model.per_sideslip(key, ALPHAS_DEG) for key in ("CY", "Cl", "Cn")}
    ours["dCm_elevator_up_10"] = model.curve("Cm", ALPHAS_DEG, pitch=0.5) - ours["Cm"]
    ours["dCL_flap_30"] = model.curve("CL", ALPHAS_DEG, flaps=1) - ours["CL"]
    tables = json.loads((folder / "tunnel.json").read_text())
    return Curves(ours, {key: np.array(tables[key]) for key in ("alpha_deg", *ours)})


def _within(check: str, ours: float, measured: float, limit: float) -> Figure:
    error = ours / measured - 1
    result = f"{error:+.0%} ({ours:.3f} for {measured:.3f})"
    return Figure(f"Ultra Stick 120: {check}", f"{limit:.0%}", result, abs(error) < limit)


def _stall(alphas_deg: Floats, lifts: Floats) -> float:
    """The angle of the first peak."""
    return float(alphas_deg[np.argmax(np.diff(lifts, append=0) < 0)])


def figures(curves: Curves) -> Iterator[Figure]:
    ours, measured = curves
    yield _within("maximum lift", ours["CL"].max(), measured["CL"].max(), 0.12)
    our_deg, their_deg = (
        _stall(ALPHAS_DEG, ours["CL"]),
        _stall(measured["alpha_deg"], measured["CL"]),
    )
    result = f"{our_deg:.1f}° for {their_deg:.1f}°"
    yield Figure("Ultra Stick 120: its angle", "3°", result, abs(our_deg - their_deg) <= 3)
    drags = [curves.at("CD", alpha_deg) for alpha_deg in measured["alpha_deg"] if alpha_deg >= 19]
    yield _within("drag, 19° to 42°", *max(drags, key=lambda d: abs(d[0] / d[1] - 1)), 0.25)
    for key in ("Cl_beta", "CY_beta"):
        for alpha_deg in (2, 7):
            yield _within(f"{key} at {alpha_deg}°", *curves.at(key, alpha_deg), 0.3)
    level, stalled = (curves.at("dCm_elevator_up_10", alpha_deg) for alpha_deg in (2, 27))
    yield _within("Cm from 10° of elevator, at 2°", *level, 0.2)
    our_share, their_share = np.divide(stalled, level).tolist()
    result = f"{our_share:.0%} for {their_share:.0%}"
    yield Figure("Ultra Stick 120: what is left of that at 27°", "Half", result, our_share >= 0.5)
    least = float(ours["dCL_flap_30"].min())
    result = f"{least:+.2f} for {measured['dCL_flap_30'].min():+.2f}"
    yield Figure("Ultra Stick 120: least lift that flaps add", "Above 0", result, least > 0)


def information(curves: Curves) -> Iterator[Figure]:
    for key, alpha_deg in (("Cn_beta", 2), ("Cn_beta", 12), ("Cl_beta", 22), ("CD", 2)):
        ours, measured = curves.at(key, alpha_deg)
        yield for_information(
            f"Ultra Stick 120: {key} at {alpha_deg}°", f"{ours:.3f} for {measured:.3f}"
        )
