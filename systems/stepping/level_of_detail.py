"""Where the linear model and the full one meet."""

from components.aircraft import AircraftRow
from components.base.jit.kernel import kernel
from components.flight.level_of_detail import LevelOfDetailRow
from components.structure.body import BodyRow
from components.tables import Tables
from systems.physics.dynamics.airflow import airflow_of
from systems.stepping.integrate import air_load

_BRIDGING_S = 0.4


@kernel
def bridge(tables: Tables, aircraft: AircraftRow, lod: LevelOfDetailRow, body: BodyRow) -> None:
    """The full model takes over at the cheap one's load, and the difference fades."""
    if lod.is_leaving:
        full = air_load(tables, aircraft, body, airflow_of(body, body.motion))
        lod.correction, lod.is_leaving = lod.load - full, False
    aircraft.outside += lod.correction * lod.bridging
    lod.bridging = max(lod.bridging - tables.step_s / _BRIDGING_S, 0.0)
