"""One aircraft's linear model, which users know as the cheap one, and what keeps it true."""

import math

from components.base.directory import SingleRow
from components.base.math.vectors import NO_LOAD, NULL, ZERO, Mat, Vec, Wrench
from components.base.tables import State


class LevelOfDetailRow(SingleRow):
    is_fitted: bool = False
    force_by_velocity: Mat = NULL
    force_by_rate: Mat = NULL
    moment_by_velocity: Mat = NULL
    moment_by_rate: Mat = NULL
    """Each is over density times airspeed, in body axes."""

    beyond_m: State[float] = math.inf
    """How far from its start it may use this model."""
    calm_s: State[float] = 0.0
    """How long nothing has called for the full one."""
    is_on: State[bool] = False
    is_leaving: State[bool] = False
    density_kg_m3: State[float] = 0.0
    wind_m_s: State[Vec] = ZERO
    shortfall: State[Wrench] = NO_LOAD
    """What the derivatives lacked when the full model was last asked."""
    correction: State[Wrench] = NO_LOAD
    """It follows the shortfall. Back on the full model, it is what makes the load continuous."""
    bridging: State[float] = 0.0
    """The share of the correction that the full model still carries."""
    load: State[Wrench] = NO_LOAD
