"""The moving air."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from components.base.definition import Angle, Definition, Number, one_of
from components.base.tables import Row
from components.base.vectors import Vec


class Wind(Definition):
    speed_m_s: Annotated[Number, Field(ge=0, le=100)] = 0
    from_deg: Angle = 0
    turbulence: Annotated[
        Literal["none", "light", "moderate", "severe"],
        one_of("none", "light", "moderate", "severe"),
    ] = "none"


class Atmosphere(NamedTuple):
    density_kg_m3: float
    viscosity_m2_s: float
    temperature_k: float


class EddyRow(Row):
    """One plane wave of a turbulent field."""

    wave_per_m: Vec
    amplitude_m_s: Vec
    phase_rad: float
    frequency_rad_s: float
