"""What differs between two versions of an aircraft, in words."""

import json
from collections.abc import Iterator
from typing import Any

from aircraft.edits.values import Json

_LONGEST_VALUE = 60


def differences(old: Json, new: Json) -> list[str]:
    """A line for each change, such as "wing: surface.span_m 0.7 → 0.8". Neither need be valid."""
    before, after = _parts(old), _parts(new)
    lines = list(_changes(old | {"entities": None}, new | {"entities": None}, ""))
    added = [name for name in after if name not in before]
    for name, part in before.items():
        if name in after:
            lines += [f"{name}: {change}" for change in _changes(part, after[name], "")]
        elif same := next((other for other in added if after[other] == part), None):
            added.remove(same)
            lines.append(f"Renamed {name} to {same}")
        else:
            lines.append(f"Removed {name}")
    lines += [f"Added {name}" for name in added]
    if [name for name in before if name in after] != [name for name in after if name in before]:
        lines.append("The parts are in another order")
    return lines


def _parts(source: Json) -> dict[str, Any]:
    entities = source.get("entities")
    return {
        str(entity.get("id", f"part {number}")): entity | {"id": None}
        for number, entity in enumerate(entities if isinstance(entities, list) else (), 1)
        if isinstance(entity, dict)
    }


def _changes(old: Any, new: Any, path: str) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), f"{path}.{key}" if path else key)
    elif _are_objects(old) and _are_objects(new):
        for index in range(max(len(old), len(new))):
            pair = (each[index] if index < len(each) else None for each in (old, new))
            yield from _changes(next(pair), next(pair), f"{path}[{index}]")
    elif old is None:
        yield f"{path} set to {_worded(new)}"
    elif new is None:
        yield f"{path} removed, was {_worded(old)}"
    elif _worded(old) == _worded(new):
        yield f"{path} changed"
    else:
        yield f"{path} {_worded(old)} → {_worded(new)}"


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _worded(value: Any) -> str:
    rounded = json.loads(json.dumps(value), parse_float=lambda text: float(f"{float(text):.5g}"))
    text = json.dumps(rounded, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"
