"""The catalogue's format, and reading the bundled files and the user's."""

from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from aircraft.bundle import Source
from components.base.definition import (
    Definition,
    Name,
    Number,
    Size,
    Whole,
    format_up_to,
    mistake,
)
from components.base.errors import InputError, suggest
from components.base.storage.folders import json_files, user_folder
from components.control.camera import Camera
from components.control.servo import Servo
from components.gear.wheel import Wheel
from components.propulsion.battery import Battery
from components.propulsion.motor import Motor
from components.propulsion.propeller import Propeller

CATALOGUE_FORMAT = 1
KINDS = ("motor", "propeller", "battery", "servo", "wheel", "camera")


class Item(Definition):
    """A part that can be bought. It has one of the keys in `KINDS`."""

    name: Name
    kg: Annotated[Number, Field(gt=0, le=1e4)]
    """Of this alone: a motor's leaves out the propeller."""
    size_m: Size | None = None
    provenance: Source | None = None
    """Its file's by default."""
    motor: Motor | None = None
    propeller: Propeller | None = None
    battery: Battery | None = None
    servo: Servo | None = None
    wheel: Wheel | None = None
    camera: Camera | None = None

    @model_validator(mode="after")
    def _check_one_kind(self) -> Self:
        if sum(getattr(self, kind) is not None for kind in KINDS) != 1:
            raise mistake(f"should have just one of the keys {', '.join(KINDS)}.")
        return self

    @property
    def kind(self) -> str:
        return next(kind for kind in KINDS if getattr(self, kind) is not None)


class _File(Definition):
    format: Annotated[Whole, format_up_to(CATALOGUE_FORMAT)]
    provenance: Source = Source(status="estimated")
    items: Annotated[tuple[Item, ...], Field(max_length=2000)]

    @model_validator(mode="after")
    def _check_names(self) -> Self:
        seen = set()
        for index, item in enumerate(self.items):
            if (item.kind, item.name) in seen:
                raise mistake("is used twice. Rename one of them.", "items", index, "name")
            seen.add((item.kind, item.name))
        return self


class Catalogue(NamedTuple):
    items: tuple[Item, ...]
    problems: tuple[str, ...]
    """A message for each of the user's files that couldn't be read."""

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    def find(self, kind: str, name: str) -> Item:
        items = {item.name: item for item in self.of_kind(kind)}
        if name not in items:
            raise InputError(f"there is no {kind} named {name!r}. {suggest(name, items)}")
        return items[name]


def load_catalogue() -> Catalogue:
    """The user's items, from `catalogue` in their folder, replace bundled ones of the same name."""
    items: dict[tuple[str, str], Item] = {}
    problems = []
    for folder in (Path(__file__).parent, user_folder() / "catalogue"):
        for path in json_files(folder).values():
            try:
                file = _File.read(path)
            except InputError as error:
                problems.append(str(error))
                continue
            for item in file.items:
                provenance = item.provenance or file.provenance
                items[item.kind, item.name] = item.model_copy(update={"provenance": provenance})
    return Catalogue(tuple(items.values()), tuple(problems))
