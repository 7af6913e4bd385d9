"""Every table of a simulation."""

from components.aero.airfoil import PolarRow, SectionRow
from components.aero.coefficients import CoefficientRow, CoverRow, GaugeRow, StripShareRow, TermRow
from components.aero.surface import GroupRow, InfluenceRow, StripRow
from components.aero.transonic import TransonicRow
from components.aircraft import AircraftRow
from components.base.grid import NumberRow
from components.base.tables import Row, Span, State, Table
from components.contact import ContactRow, CornerRow, MoverRow, ObstacleRow, ProbeRow, ShapeRow
from components.control.autopilot import AutopilotRow, HandlingRow, WaypointRow
from components.control.flight_controller import ControllerRow, LifterRow
from components.control.fly_by_wire import FlyByWireRow
from components.control.servo import ServoRow
from components.flight.arrival import ArrivalRow
from components.flight.event import EventRow
from components.flight.external_force import ExternalForceRow
from components.flight.level_of_detail import LevelOfDetailRow
from components.flight.telemetry import PoseRow, ReadingRow
from components.propulsion.battery import BatteryRow, VoltageRow
from components.propulsion.engine import EngineRow
from components.propulsion.governor import GovernorRow
from components.propulsion.motor import MotorRow, ThrottleRow
from components.propulsion.propeller import BladeRow, RotorRow
from components.propulsion.tank import TankRow
from components.propulsion.tilt import TiltRow
from components.propulsion.turbofan import TurbofanRow
from components.structure.body import BodyRow
from components.structure.hull import DragRow, HullRow
from components.structure.joint import JointRow
from components.structure.mass import PieceRow
from components.weapons.gun import GunneryRow, GunRow, PathRow, RoundRow, TrailRow
from components.weapons.store import StoreRow
from components.world.ground import Ground
from components.world.weather import Weather


class Tables(Row):
    step_s: float
    has_damage: bool
    active: Span
    """The aircraft that take steps."""
    obstacle_reach_m: float
    obstacle_top_m: float
    """The most that any obstacle reaches from its centre, and the world Z of the highest top."""
    step: State[int] = 0
    contact_count: int = 0
    event_count: int = 0

    ground: Ground
    weather: Weather
    obstacles: Table[ObstacleRow]
    corners: Table[CornerRow]
    waypoints: Table[WaypointRow]
    sections: Table[SectionRow]
    polars: Table[PolarRow]
    paths: Table[PathRow]
    blades: Table[BladeRow]
    throttles: Table[ThrottleRow]
    voltages: Table[VoltageRow]
    numbers: Table[NumberRow]
    terms: Table[TermRow]
    gauges: Table[GaugeRow]
    covers: Table[CoverRow]
    strip_shares: Table[StripShareRow]

    aircraft: Table[AircraftRow]
    arrivals: Table[ArrivalRow]
    handlings: Table[HandlingRow]
    autopilots: Table[AutopilotRow]
    cheaps: Table[LevelOfDetailRow]
    outsides: Table[ExternalForceRow]
    pieces: Table[PieceRow]
    bodies: Table[BodyRow]
    joints: Table[JointRow]
    probes: Table[ProbeRow]
    shapes: Table[ShapeRow]
    servos: Table[ServoRow]
    batteries: Table[BatteryRow]
    motors: Table[MotorRow]
    engines: Table[EngineRow]
    rotors: Table[RotorRow]
    tilts: Table[TiltRow]
    lifters: Table[LifterRow]
    controllers: Table[ControllerRow]
    strips: Table[StripRow]
    groups: Table[GroupRow]
    influences: Table[InfluenceRow]
    drags: Table[DragRow]
    hulls: Table[HullRow]
    gunneries: Table[GunneryRow]
    guns: Table[GunRow]
    rounds: Table[RoundRow]
    trails: Table[TrailRow]
    tanks: Table[TankRow]
    stores: Table[StoreRow]
    governors: Table[GovernorRow]
    turbofans: Table[TurbofanRow]
    coefficients: Table[CoefficientRow]
    transonics: Table[TransonicRow]
    computers: Table[FlyByWireRow]

    contacts: Table[ContactRow]
    movers: Table[MoverRow]
    events: Table[EventRow]
    poses: Table[PoseRow]
    readings: Table[ReadingRow]
