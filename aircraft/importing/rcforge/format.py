"""What is used of RCForge's aircraft format 1. Any other key is kept aside, to be reported."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from components.base.definition import (
    Angle,
    Colour,
    Definition,
    Flag,
    Fraction,
    Length,
    Name,
    Number,
    Offset,
    Positive,
    Size,
    Whole,
    format_up_to,
    one_of,
    respelled_keys,
)

type Place = tuple[Offset, Offset, Offset]
type Pair = tuple[Offset, Offset]
type Some[T] = Annotated[tuple[T, ...], Field(max_length=800)]
type Several[T] = Annotated[tuple[T, ...], Field(min_length=2, max_length=800)]
Unsigned = Annotated[Number, Field(ge=0, le=1e6)]


class Block(Definition):
    model_config = ConfigDict(extra="allow", alias_generator=to_camel)

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        names = [field.alias or name for name, field in cls.model_fields.items()]
        return respelled_keys(data, names) if isinstance(data, dict) else data

    def unused_keys(self) -> Iterator[str]:
        yield from self.model_extra or ()
        for _, value in self:
            for member in value if isinstance(value, tuple) else (value,):
                yield from member.unused_keys() if isinstance(member, Block) else ()


class Servo(Block):
    speed_seconds_per_60_deg: Positive


class LoftSection(Block):
    x: Offset
    width: Positive
    top: Offset
    bottom: Offset


class Part(Block):
    id: Name
    kind: Name
    mass_kg: Positive
    position_m: Place
    size_m: Size
    color: Colour | None = None
    orientation_deg: tuple[Angle, Angle, Angle] = (0, 0, 0)
    inertia_diagonal_kg_m2: tuple[Positive, Positive, Positive] | None = None
    servo: Servo | None = None
    body_loft: Several[LoftSection] | None = None


class Linkage(Block):
    servo_part_id: Name
    servo_travel_deg: Positive
    servo_arm_m: Positive
    surface_arm_m: Positive


class Mix(Block):
    roll: Number = 0
    pitch: Number = 0
    yaw: Number = 0


class Control(Block):
    axis: Annotated[Literal["roll", "pitch", "yaw"], one_of("roll", "pitch", "yaw")]
    gain: Number
    mix: Mix = Mix()
    max_deg: Unsigned
    effectiveness: Fraction
    response_seconds: Positive | None = None
    rate_limit_deg_s: Positive | None = None
    linkage: Linkage | None = None


class Plate(Block):
    outline: Several[Pair]
    thickness_m: Positive
    control_hinge: tuple[Pair, Pair] | None = None


class FoamWing(Block):
    root_chord_m: Length
    board_thickness_m: Positive
    fold_height_m: Positive
    hinge_fraction: Fraction
    control_span: tuple[Fraction, Fraction]
    tip_stations: Several[tuple[Fraction, Fraction, Fraction]]


class PolarRow(Block):
    alpha_deg: Angle
    cl: Offset
    cd: Unsigned
    cm: Offset


class PolarTable(Block):
    reynolds: Positive
    points: Several[PolarRow]


class ReynoldsPolars(Block):
    tables: Several[PolarTable]


class Surface(Block):
    id: Name
    kind: Name = "other"
    position_m: Place
    span_m: Length
    chord_m: Length
    aspect_ratio: Positive
    roll_deg: Angle
    incidence_deg: Angle
    lift_slope: Positive
    zero_lift_deg: Angle
    stall_deg: Positive
    cd0: Fraction
    efficiency: Positive
    cm: Offset
    polar: Several[PolarRow] | None = None
    reynolds_polars: ReynoldsPolars | None = None
    control: Control | None = None
    panel: Plate | None = None
    foam_wing: FoamWing | None = None


class ThrustRow(Block):
    command: Fraction
    thrust_n: Unsigned
    current_a: Unsigned


class Performance(Block):
    reference_voltage: Positive
    reference_density_kg_m3: Positive = 1.225
    points: Several[ThrustRow]


class Motor(Block):
    id: Name
    position_m: Place
    max_thrust_n: Positive
    zero_thrust_speed_mps: Positive
    yaw_mix: Number = 0
    spin: Annotated[Literal["cw", "ccw"], one_of("cw", "ccw")] | None = None
    prop_diameter_m: Annotated[Number, Field(ge=0.013, le=2)] = 0.2032
    prop_blades: Annotated[Whole, Field(ge=1, le=16)] = 2
    part_id: Name | None = None
    prop_part_id: Name | None = None
    propeller: str = ""
    performance: Performance | None = None


class ChargeRow(Block):
    soc: Fraction
    volts_per_cell: Positive


class Battery(Block):
    part_id: Name
    cells: Whole
    capacity_mah: Positive
    resistance_ohm: Unsigned
    initial_soc: Fraction = 1
    avionics_current_a: Unsigned = 0.15
    voltage_curve: Several[ChargeRow]


class Contact(Block):
    id: Name
    position_m: Place
    kind: Annotated[Literal["body", "wheel", "skid"], one_of("body", "wheel", "skid")] = "body"
    steering: Flag = False
    wheel_radius_m: Length = 0.032


class Reference(Block):
    span_m: Length
    area_m2: Positive


class Multirotor(Block):
    mode: Annotated[Literal["angle", "rate"], one_of("angle", "rate")]
    max_tilt_deg: Positive
    max_rate_deg_s: Positive


class Profile(Block):
    bank_deg: Positive
    yaw_rate_deg_s: Positive
    climb_mps: Positive
    horizontal_speed_mps: Positive
    position_hold: Flag


class Profiles(Block):
    beginner: Profile
    intermediate: Profile


class Vtol(Block):
    front_left_motor_id: Name
    front_right_motor_id: Name
    rear_motor_id: Name
    left_servo_part_id: Name
    right_servo_part_id: Name
    rear_servo_part_id: Name
    tilt_rate_deg_s: Positive
    yaw_tilt_deg: Positive
    transition_airspeed_mps: Positive
    transition_altitude_m: Positive
    transition_timeout_s: Positive
    profiles: Profiles
    default_assistance: Annotated[
        Literal["beginner", "intermediate"], one_of("beginner", "intermediate")
    ]


class PilotResponse(Block):
    preset: Name


class Fpv(Block):
    part_id: Name
    fov_deg: Annotated[Number, Field(ge=10, le=170)] = 90


class Source(Block):
    status: Name
    note: str = ""
    url: str = ""


class Aircraft(Block):
    schema_version: Annotated[Whole, format_up_to(1)]
    vehicle_type: Annotated[
        Literal["fixed-wing", "multirotor", "vtol"], one_of("fixed-wing", "multirotor", "vtol")
    ] = "fixed-wing"
    name: str
    description: str = ""
    credit: dict[str, str] | None = None
    provenance: dict[str, Source] = Field(default_factory=dict)
    parts: Annotated[tuple[Part, ...], Field(min_length=1, max_length=200)]
    surfaces: Annotated[tuple[Surface, ...], Field(max_length=100)]
    motors: Annotated[tuple[Motor, ...], Field(max_length=32)]
    battery: Battery | None = None
    contact_points: Some[Contact] = ()
    reference: Reference
    multirotor: Multirotor | None = None
    vtol: Vtol | None = None
    pilot_response: PilotResponse | None = None
    fpv: Fpv | None = None

    def part(self, name: str | None) -> Part | None:
        return next((part for part in self.parts if part.id == name), None)

    def servo_seconds_per_60_deg(self, name: str) -> float | None:
        part = self.part(name)
        return part.servo.speed_seconds_per_60_deg if part and part.servo else None
