"""Every table of a simulation, and the snapshot of those parts of them that change."""

import numpy as np

from components.airfoil import PolarRow, SectionRow
from components.arrival import ArrivalRow
from components.autopilot import AutopilotRow, HandlingRow, WaypointRow
from components.base.tables import Row, Span, State, Table, state_words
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


class Snapshots:
    """Copies the state of a set of tables out and back in, bit for bit."""

    def __init__(self, tables: Tables) -> None:
        self._parts = [(tables.memory.reshape(1, -1).view(np.int64), state_words(Tables))]
        for name, column in Tables.columns.items():
            if column.is_table and (words := state_words(getattr(tables, name).row_class)):
                self._parts.append((getattr(tables, name).words.view(np.int64), words))
        self._size_bytes = len(self.save())

    def save(self) -> bytes:
        return b"".join(rows[:, words].tobytes() for rows, words in self._parts)

    def load(self, state: bytes) -> None:
        """State holds no row numbers, so no snapshot can point a kernel outside its tables."""
        if len(state) != self._size_bytes:
            raise ValueError("the snapshot is of other aircraft, or of other physics")
        rest = np.frombuffer(state, np.int64)
        for rows, words in self._parts:
            count = len(rows) * len(words)
            rows[:, words], rest = rest[:count].reshape(len(rows), len(words)), rest[count:]
