"""The air around each body."""

from components.base.kernel import kernel
from components.base.vectors import rotation, transpose, turned
from components.mass import BodyRow
from systems.contact.ground import ground_at
from systems.physics.atmosphere import atmosphere
from systems.physics.tables import Tables
from systems.physics.wind import wind_at


@kernel
def sample_air(tables: Tables, body: BodyRow) -> None:
    position_m = body.motion.position_m
    ground = ground_at(tables.ground, position_m.x, position_m.y)
    body.height_m = min(ground.down_m, tables.ground.water_down_m) - position_m.z
    body.ground_down = ground.inward
    body.air = atmosphere(tables.ground.elevation_m - position_m.z, tables.ground.warming_k)


@kernel
def sample_wind(tables: Tables, body: BodyRow) -> None:
    position_m, time_s = body.motion.position_m, tables.step * tables.step_s
    body.wind_m_s, gradient = wind_at(
        tables.weather, tables.ground, position_m, body.height_m, body.ground_down, time_s
    )
    body.wind_gradient = turned(gradient, transpose(rotation(body.motion.attitude)))
