"""A body's motion through the air, as its parts meet it."""

from typing import NamedTuple

from components.base.kernel import kernel
from components.base.vectors import Vec, cross, rotation, transpose
from components.mass import BodyRow, Motion


class Airflow(NamedTuple):
    velocity_m_s: Vec
    """Of the centre of gravity through the air, in body axes."""
    rate_rad_s: Vec


@kernel
def airflow_of(body: BodyRow, motion: Motion) -> Airflow:
    to_body = transpose(rotation(motion.attitude))
    return Airflow(to_body @ (motion.velocity_m_s - body.wind_m_s), motion.rate_rad_s)


@kernel
def flow_at(airflow: Airflow, arm_m: Vec) -> Vec:
    """The air's velocity as a point of the body sees it."""
    return cross(arm_m, airflow.rate_rad_s) - airflow.velocity_m_s
