"""What an import gives, and the JSON that it is made of."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from aircraft.bundle import Bundle
from aircraft.component_format import COMPONENT_FORMAT
from aircraft.spawn import check_assembly
from components.aero.airfoil import SimpleAirfoil, TableAirfoil
from components.base.definition import Definition
from components.propulsion.motor import Motor
from components.propulsion.propeller import Propeller

type Json = dict[str, Any]


@dataclass(frozen=True)
class Imported:
    kind: Literal["aircraft", "airfoil", "propeller", "motor"]
    content: Json
    """A bundle's JSON, or that of the component which `kind` names."""
    warnings: list[str]
    """Whatever was dropped or guessed."""
    unit_m: float | None = None
    """The unit of length that was used, if the file has none of its own."""

    def text(self) -> str:
        """Indented JSON, with each row of numbers on one line."""
        version = {} if self.kind == "aircraft" else {"format": COMPONENT_FORMAT}
        text = json.dumps(version | self.content, indent=2, ensure_ascii=False)
        return re.sub(r"\[\n[-\d.e+,\s]*\]", lambda row: str(json.loads(row[0])), text) + "\n"

    def checked(self, source: str) -> Self:
        """As plain JSON that a bundle accepts, with each warning once."""
        models: dict[str, type[Definition]] = {
            "aircraft": Bundle,
            "airfoil": TableAirfoil if "polars" in self.content else SimpleAirfoil,
            "propeller": Propeller,
            "motor": Motor,
        }
        content = tidied(self.content)
        model = models[self.kind].parse(content, f"{source}, as the {self.kind} that it makes")
        if isinstance(model, Bundle):
            check_assembly(model)
        return replace(self, content=content, warnings=list(dict.fromkeys(self.warnings)))


def tidied(value: Any) -> Any:
    """In lists and plain floats of seven figures, with no keys that hold nothing."""
    if isinstance(value, dict):
        return {key: tidied(item) for key, item in value.items() if item is not None}
    if isinstance(value, float):
        return float(f"{round(value, 14):.7g}") + 0.0
    if hasattr(value, "tolist"):
        return tidied(value.tolist())
    return [tidied(item) for item in value] if isinstance(value, list | tuple) else value


def listed(names: Iterable[str], most: int = 40) -> str:
    """For a warning, with each name once."""
    kept = [name[:60] for name in dict.fromkeys(names)]
    return ", ".join(kept[:most]) + (f" and {len(kept) - most} more" if kept[most:] else "")


def unused_id(name: str, entities: list[Json]) -> str:
    """An id that no entity has, nor any twin."""
    taken = {entity["id"] for entity in entities}
    name = name.replace(".", "-")[:100] or "part"
    return next(
        n for n in (name, *(f"{name}-{i + 2}" for i in range(len(taken)))) if n not in taken
    )
