"""Numbers as builders type them, and what a field of a form starts as. It needs no display."""

import math
import re
from typing import Any

from aircraft.form_fields import Shape, describe
from components.base.units import FOOT_M, INCH_M, KILOGRAM_CM_N_M, OUNCE_KG, POUND_KG

_OTHER_UNITS = {
    "m": {"mm": 0.001, "cm": 0.01, "in": INCH_M, '"': INCH_M, "ft": FOOT_M},
    "kg": {"g": 0.001, "oz": OUNCE_KG, "lb": POUND_KG},
    "kg cm": {
        **dict.fromkeys(("oz in", "oz-in"), 100 * OUNCE_KG * INCH_M),
        **dict.fromkeys(("n m", "nm"), 1 / KILOGRAM_CM_N_M),
    },
    "in": {"mm": 1 / 25.4, "cm": 1 / 2.54, '"': 1.0},
}
_NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?)\s*(.*)", re.ASCII)
_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def number_from(text: str, unit: str = "") -> float | str | None:
    """None for nothing. What isn't clearly a number stays text, for validation to name."""
    match = _NUMBER.fullmatch(text.strip().lower().replace("−", "-"))
    if match is None or _MAYBE_THOUSANDS.fullmatch(match[1]):
        return text.strip() or None
    factor = ({"": 1.0, unit.lower(): 1.0} | _OTHER_UNITS.get(unit, {})).get(match[2], math.nan)
    value = float(f"{float(match[1].replace(',', '.')) * factor:.12g}")
    if not math.isfinite(value):
        return text.strip()
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def text_of(value: object) -> str:
    return "" if value is None else f"{value:z.6g}" if isinstance(value, float) else str(value)


def limits_of(shape: Shape, unit: str) -> str:
    """Such as "From 0 to 90 °."."""
    shape = shape.members[0] if shape.kind == "tuple" else shape
    if shape.kind not in ("number", "whole") or shape.low is None:
        return ""
    low = f"{'Above' if shape.is_low_excluded else 'From'} {shape.low:g}"
    high = "" if shape.high is None or shape.high >= 1e6 else f" to {shape.high:g}"
    return f"{low}{high} {unit}".rstrip() + "."


def starter(shape: Shape) -> Any:
    """A value of that shape, within its limits, to be typed over."""
    match shape.kind:
        case "number" | "whole":
            low, high = (-1.0 if shape.low is None else shape.low), shape.high or math.inf
            is_zero_fine = low < 0 or (low == 0 and not shape.is_low_excluded)
            return 0 if is_zero_fine else min(max(0.1 if shape.kind == "number" else 1, low), high)
        case "model" if shape.model:
            return {d.key: starter(d.shape) for d in describe(shape.model) if d.is_required}
        case "tuple":
            return [starter(member) for member in shape.members]
        case "list":
            return [starter(shape.members[0]) for _ in range(int(shape.low or 0))]
        case "choice":
            return shape.choices[0]
    return {"flag": False, "colour": "#d8332a", "map": {}}.get(shape.kind, "")
