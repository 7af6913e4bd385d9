"""Every table of a simulation."""

from components.airfoil import PolarRow, SectionRow
from components.arrival import ArrivalRow
from components.autopilot import AutopilotRow, HandlingRow, WaypointRow
from components.base.tables import Row, Span, State, Table
from components.cheap import CheapRow
from components.coefficients import CoefficientRow, CoverRow, GaugeRow, GhostRow, TermRow
from components.contact import ContactRow, CornerRow, MoverRow, ObstacleRow, ProbeRow, ShapeRow
from components.electrics import BatteryRow, MotorRow, ThrottleRow, VoltageRow
from components.engine import EngineRow
from components.event import EventRow
from components.field import NumberRow
from components.flight_controller import ControllerRow, LifterRow, TiltRow
from components.fly_by_wire import FlyByWireRow
from components.governor import GovernorRow
from components.gun import GunneryRow, GunRow, PathRow, RoundRow, TrailRow
from components.hull import DragRow, HullRow
from components.joint import JointRow
from components.load import StoreRow, TankRow
from components.mass import BodyRow, PieceRow
from components.outside import OutsideRow
from components.part import AircraftRow
from components.propeller import BladeRow, RotorRow
from components.servo import ServoRow
from components.surface import GroupRow, InfluenceRow, StripRow
from components.telemetry import PoseRow, ReadingRow
from components.transonic import TransonicRow
from components.turbofan import TurbofanRow
from components.weather import Weather
from systems.contact.ground import Ground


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
    ghosts: Table[GhostRow]

    aircraft: Table[AircraftRow]
    arrivals: Table[ArrivalRow]
    handlings: Table[HandlingRow]
    autopilots: Table[AutopilotRow]
    cheaps: Table[CheapRow]
    outsides: Table[OutsideRow]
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
