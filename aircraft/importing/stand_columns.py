"""What each column of a thrust stand's log holds, from its heading."""

import re
import unicodedata
from typing import NamedTuple

from components.base.math.scalars import GRAVITY_M_S2
from components.base.units import by_spelling

GRAM_N, _POUND_N = GRAVITY_M_S2 / 1000, 4.4482216
_SPELLINGS = {
    "thrust": {
        "n newton newtons": 1.0,
        "gf g gr gram grams": GRAM_N,
        "kgf kg": GRAVITY_M_S2,
        "lbf lb lbs": _POUND_N,
        "ozf oz": _POUND_N / 16,
        "mn": 1e-3,
    },
    "voltage": {"v volt volts vdc": 1.0, "mv": 1e-3},
    "current": {"a amp amps ampere amperes": 1.0, "ma": 1e-3},
    "power": {"w watt watts": 1.0, "kw": 1e3, "mw": 1e-3},
}
UNITS = {quantity: by_spelling(sizes) for quantity, sizes in _SPELLINGS.items()}
PER_CENT = ("%", "percent", "percentage", "pct")
# The words that name a quantity, and the others that may stand beside them.
_SUPPLY = "battery batt bat supply pack bus input in esc dc electrical electric elec"
_WORDS = {
    "thrust": ("thrust force pull fz", "static net z prop propeller"),
    "voltage": ("voltage volt volts vbat vbatt", _SUPPLY),
    "current": ("current amp amps amperes amperage", f"{_SUPPLY} draw"),
    "power": ("power watts", _SUPPLY),
    "airspeed": ("airspeed wind air", "speed tunnel m s"),
    "throttle": (
        "esc throttle pwm pulse duty dshot signal",
        f"input output command cmd width cycle setting value level position range us μs ms "
        f"microseconds {' '.join(PER_CENT)}",
    ),
}
_ANY = "motor powertrain measured mean average avg total"
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]\s*$")


class Column(NamedTuple):
    place: int
    heading: str
    quantity: str
    unit: str
    """In lower case, and empty if there is none."""
    motor: str
    """Its number or letter, on a stand that has several."""


def column_of(place: int, heading: str) -> Column | None:
    text = unicodedata.normalize("NFKC", heading[:200]).strip(' "#')
    bracket = _BRACKETS.search(text)
    unit = bracket[1].strip().lower() if bracket else ""
    text = re.sub(r"(?<=[a-z]{3})(?=[A-Z])", " ", text[: bracket.start()] if bracket else text)
    words = re.findall(r"[^\W\d_]+|\d+|%", text.lower())
    for quantity, (names, others) in _WORDS.items():
        if set(words) & set(names.split()):
            units = UNITS.get(quantity, ())
            written = words[-1] if not unit and words[-1] in units else ""
            rest = words[:-1] if written else words
            rest = [word for word in rest if word not in f"{names} {others} {_ANY}".split()]
            if len(rest) < 2 and re.fullmatch(r"[ab]?|\d+", "".join(rest)):
                motor = "" if "dshot" in words else "".join(rest)
                return Column(place, heading, quantity, unit or written, motor)
    return None


def is_header(line: str) -> bool:
    """Prose may have two such words, so a line with only spaces between its cells needs three."""
    for pattern, least in ((r"[,;\t|]", 2), (r"\s+(?![(\[])", 3)):
        cells = re.split(pattern, line)[:500]
        found = {column.quantity for cell in cells if (column := column_of(0, cell))}
        if "thrust" in found and len(found - {"power", "airspeed"}) >= least:
            return True
    return False
