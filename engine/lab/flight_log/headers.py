"""What a column's header says: the quantity, and its unit."""

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from components.base.math.scalars import GRAVITY_M_S2
from components.base.units import FOOT_M, KNOT_M_S, MILE_PER_HOUR_M_S, by_spelling

STICKS = ("roll", "pitch", "yaw", "throttle")
MOTORS = tuple(f"motor_{number}" for number in range(1, 9))
OUTPUTS = tuple(f"{stick}_output" for stick in STICKS)
"""What an autopilot made of each stick: shares of the surfaces' travel, with the sticks' signs."""
ONE_WAY = ("throttle", "throttle_output", "flaps", "airbrake", "gear_up", *MOTORS)
SHARES = (*STICKS[:3], *OUTPUTS[:3], *ONE_WAY)
"""From -1 to 1, or from 0 if they are one-way."""
_PAIRS = ("aileron", "elevon", "ruddervator")
SURFACES = (
    *("elevator_deg", "rudder_deg", "aileron_deg", "flap_deg"),
    *(f"{side}_{pair}_deg" for pair in _PAIRS for side in ("left", "right")),
)
"""Positive with the trailing edge down, or for the rudder, left. One aileron is the right one."""
RADIAN_DEG = math.degrees(1)


_TIME = by_spelling(
    {"s sec secs second seconds": 1, "ms msec millis millisecond milliseconds": 1e-3}
    | {"us usec micros microsecond microseconds": 1e-6, "ns": 1e-9, "min minutes": 60}
)
_LENGTH = by_spelling({"m meters metres": 1, "cm": 0.01, "mm": 1e-3, "km": 1e3, "ft feet": FOOT_M})
# A radio cuts a unit to three letters, which leaves "km/" of km/h.
_SPEED = by_spelling(
    {
        "ms mps": 1,
        "cms": 0.01,
        "fts fs fps": FOOT_M,
        "mph mih": MILE_PER_HOUR_M_S,
        "kmh kph km": 1 / 3.6,
    }
    | {"kt kts kn knot knots knoten noeuds nmih": KNOT_M_S}
)
_ANGLE = by_spelling({"deg degree degrees": 1, "rad radians": RADIAN_DEG, "cdeg": 0.01})
_RATE = by_spelling({"degs degsec dps": 1, "rads radsec": RADIAN_DEG})
_STICK = by_spelling({"us pwm percent": 1})
_CURRENT = by_spelling({"a": 1, "ma": 1e-3})
_FORCE = by_spelling({"ms2 mss": 1, "g": GRAVITY_M_S2, "mg": GRAVITY_M_S2 / 1000, "fts2": FOOT_M})
_VOLTAGE = by_spelling({"v volts": 1, "mv": 1e-3})

GPS_HEIGHTS = "galt gpsalt gpsaltitude gpshöhe altgps altitudegps altitudemsl"
SINKS = "downspeed downvelocity velocitydown vd veld vdown"


def _either_order(words: str) -> str:
    return f"{words} {'_'.join(reversed(words.split('_')))} {words}s"


# The usual names of each quantity, the best first, and its units.
COMPARED: dict[str, tuple[str, Mapping[str, float]]] = {
    "time_s": ("time t timestamp elapsed elapsedtime datetime zeit uhrzeit heure temps", _TIME),
    "height_m": (
        f"height alt altitude agl relalt baroalt baroaltitude höhe hoogte altitud {GPS_HEIGHTS}",
        _LENGTH,
    ),
    "airspeed_m_s": ("airspeed aspd ias tas trueairspeed luftgeschw speed", _SPEED),
    "ground_speed_m_s": (
        "groundspeed gspd gpsspeed gpsgeschw gpsgeschwindigkeit vitessegps spd",
        _SPEED,
    ),
    "roll_deg": ("roll rollangle rangle rwinkel bank phi eulerangleroll", _ANGLE),
    "pitch_deg": ("pitch pitchangle pangle pwinkel ptch theta euleranglepitch", _ANGLE),
    "p_deg_s": ("p rollrate gyrx gyrox", _RATE),
    "q_deg_s": ("q pitchrate gyry gyroy", _RATE),
    "r_deg_s": ("r yawrate gyrz gyroz", _RATE),
    "roll": ("rollstick ail aileron ailerons roll", _STICK),
    "pitch": ("pitchstick ele elevator pitch", _STICK),
    "yaw": ("yawstick rud rudder yaw", _STICK),
    "throttle": ("throttle thr", _STICK),
}
# What `fit` can use as well. A fault in one of these is no reason to refuse a log.
FURTHER: dict[str, tuple[str, Mapping[str, float]]] = {
    "yaw_deg": ("yaw yawangle psi eulerangleyaw heading", _ANGLE),
    "track_deg": ("track gpscourse course hdg", _ANGLE),
    "north_m_s": ("northspeed northvelocity velocitynorth vn veln vnorth", _SPEED),
    "east_m_s": ("eastspeed eastvelocity velocityeast ve vele veast", _SPEED),
    "climb_m_s": (f"climb climbrate vspd vspeed verticalspeed steigrvario {SINKS}", _SPEED),
    **{
        f"a{axis}_m_s2": (f"a{axis} acc{axis} accel{axis} acceleration{axis} {axis}acc", _FORCE)
        for axis in "xyz"
    },
    "voltage_v": ("voltage batteryvoltage vbat vbatlatest vfas", _VOLTAGE),
    "density_kg_m3": ("density airdensity rho", {"kgm3": 1}),
    **{name: (_either_order(name.removesuffix("_deg")), _ANGLE) for name in SURFACES},
    **{name: (name, _STICK) for name in SHARES if name not in STICKS},
}
QUANTITIES = COMPARED | FURTHER
# The others are checked against these.
WITNESSES: dict[str, tuple[str, Mapping[str, float]]] = {
    "current_a": ("curr current esccurrent strom escstrom courant", _CURRENT),
    "course_deg": ("hdg gpscourse course heading", _ANGLE),
    "link": ("rqly rssi", by_spelling({"percent db": 1})),
}
_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type
_VOCABULARY = QUANTITIES | WITNESSES


class Header(NamedTuple):
    name: str
    """In small letters and digits alone."""
    unit: str = ""
    factor: float = 1.0
    """To the quantity's own unit. NaN if the header has two that differ."""


def plain(text: str) -> str:
    """Without what lies outside ASCII, since radios write that in codes of their own."""
    return "".join(_words(text))


def is_among(name: str, names: str) -> bool:
    return name in map(plain, names.split())


def parse_header(header: str, quantity: str) -> Header:
    return _without_unit(_words(header)[:12], _VOCABULARY[quantity][1])


def columns_called(quantity: str, headers: list[str]) -> list[int]:
    """The best first. Of `roll` and `roll_deg`, the one with a unit is the angle."""
    names = [plain(name) for name in _VOCABULARY[quantity][0].split()]
    parsed = (parse_header(header, quantity) for header in headers)
    ranked = [
        (names.index(header.name), not header.unit, index)
        for index, header in enumerate(parsed)
        if header.name in names
    ]
    return [index for *_, index in sorted(ranked)]


@lru_cache(4096)
def _words(header: str) -> tuple[str, ...]:
    text = unicodedata.normalize("NFC", header[:200]).translate(_FULL_WIDTH)
    text = re.sub(r"[µμ]s\b|(?<=[(\[])[^ -~]+s(?=[)\]])", " us", text)
    # OpenTX writes the degree sign as @, and a change of encoding makes anything of it.
    text = re.sub(r"°|(?<=[(\[])(?:@|[^ -~]+)(?=[)\]/])", " deg ", text)
    text = re.sub(r"[^ -~]", "", text).replace("%", " percent ")
    return tuple(re.findall(r"[a-z\d]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def _without_unit(words: tuple[str, ...], units: Mapping[str, float]) -> Header:
    for length in (3, 2, 1):
        for start in range(len(words) - length, 0, -1):
            if (unit := "".join(words[start : start + length])) in units:
                rest = _without_unit(words[:start] + words[start + length :], units)
                agrees = not rest.unit or rest.factor == units[unit]
                return Header(rest.name, unit, units[unit] if agrees else math.nan)
    return Header("".join(words))
