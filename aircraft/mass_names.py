"""What a part that is only a mass stands for, as far as its name tells."""

import re
from typing import Any

BALLAST, STRUCTURE = "ballast", "structure"
"""An import's masses that stand for whatever has no part of its own."""
_NAMES = {
    "motor": r"motor(s|e)?|moteur|engine|outrunner",
    "battery": r"batt(ery|eries|erie|eria)?|lipo|pack|akku|accu",
    "gear": r"gear|undercarriage|wheels?|fahrwerk",
}
_ACCESSORIES = r"servos?|mount|tray|esc|controller|rx|receiver"
_BARE = {"id", "parent", "position_m", "rotation_deg", "mass", "paint", "joint"}


def is_called(name: str, kind: str) -> bool:
    """As in `Motor and Prop` or `MainBattery_3S`, but not `motor mount` or `Rx battery`."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z]{2})", " ", name).lower())
    if words[1:] and re.fullmatch(_ACCESSORIES, words[0]):
        return False
    if len(words) == 2 and re.fullmatch(_ACCESSORIES, words[1]) and not set("+&,") & set(name):
        return False
    return any(re.fullmatch(_NAMES[kind], word) for word in words)


def bare_masses(entities: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The heaviest first."""
    bare = (each for each in entities if set(each) <= _BARE and (each.get("mass") or {}).get("kg"))
    return sorted(bare, key=lambda each: -each["mass"]["kg"])


def masses_called(entities: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [each for each in bare_masses(entities) if is_called(each["id"], kind)]
