"""The bundle format: an aircraft is a list of entities, and their keys are components."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from aircraft.airfoils.library import airfoil_names, resolve_airfoil
from aircraft.links import MOST_ENTITIES, with_linked_files
from components.aero.surface import Surface
from components.base.component import Component, all_components
from components.base.definition import (
    Angle,
    Definition,
    Flag,
    Length,
    Name,
    Number,
    Offset,
    Positive,
    Text,
    Whole,
    format_up_to,
    mistake,
    one_of,
)
from components.base.errors import suggest
from components.base.storage.files import read_json
from components.propulsion.battery import Battery
from components.propulsion.motor import Motor
from components.structure.mass import Mass

BUNDLE_FORMAT = 1
SIDES = ("right", "left")


class Mirror(Definition):
    """How the left twin differs from the right. `true` stands for the defaults."""

    reverse_mix: Flag = True
    """Its roll and yaw mixes change sign."""
    reverse_spin: Flag = True
    """Its propeller turns the other way."""


def _from_flag(value: Any) -> Any:
    return {} if value is True else None if value is False else value


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


class Fitted(Definition):
    """A part from the catalogue. Its mass is counted in the entity's, and not again."""

    name: Name
    """As the catalogue has it."""
    kg: Annotated[Number, Field(ge=0, le=1e6)]
    """What the next swap takes out."""


class _Part(Definition):
    """An entity, less the keys of the components, which are added below."""

    id: Name
    """Its name, which other parts refer to it by."""
    position_m: tuple[Offset, Offset, Offset] = (0, 0, 0)
    """A surface's root leading edge, a wheel's axle, or else the centre. X is forward, Y right and
    Z down, from any datum."""
    rotation_deg: tuple[Angle, Angle, Angle] = (0, 0, 0)
    """Roll, pitch and yaw. For a motor, [0, -3, 1] is 3° down and 1° right."""
    parent: Annotated[tuple[Name, ...], BeforeValidator(_as_list), Field(max_length=2)] = ()
    """What it is joined to: one id or two. By default, the closest earlier hull or surface."""
    mirror: Annotated[Mirror | None, BeforeValidator(_from_flag)] = None
    """`true` makes `<id>.right` and `<id>.left`, each with the whole of the given mass."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        airfoil = (surface := self.get(Surface)) and surface.airfoil
        if isinstance(airfoil, str) and airfoil.lower() not in map(str.lower, airfoil_names()):
            nearest = suggest(airfoil, airfoil_names())
            message = f"{airfoil!r} is not in the library. {nearest} Others can be imported."
            raise mistake(message, "surface", "airfoil")
        for component in self.components():
            if component.needs and not self.get(component.needs):
                message = f"needs a {component.needs.key!r} on this entity. Add one."
                raise mistake(message, component.key)
            component.check_beside(self)
        return self

    def get[C: Component](self, kind: type[C]) -> C | None:
        found: C | None = getattr(self, kind.key)
        return found

    def components(self) -> Iterator[Component]:
        return (value for _, value in self if isinstance(value, Component))

    @property
    def mass_kg(self) -> float:
        mass = self.get(Mass)
        return mass.kg if mass else 0.0

    @property
    def continues(self) -> str | None:
        surface = self.get(Surface)
        return surface.continues if surface else None


class _Swaps(Definition):
    fitted: Annotated[dict[Name, Fitted], Field(max_length=20)] | None = None
    """What the hangar's swaps have put in, by `motor`, `propeller`, `servo-0` and so on."""


if TYPE_CHECKING:

    class Entity(_Swaps, _Part): ...

else:
    _keys = {key: (kind | None, None) for key, kind in all_components().items()}
    _Equipped = create_model("_Equipped", __base__=_Part, **_keys)

    class Entity(_Swaps, _Equipped):
        """A part. Each key after `mirror` is a component, but for `fitted`."""


class Balance(Definition):
    """The finished model as weighed. The parts' masses are adjusted to agree."""

    total_kg: Positive | None = None
    """Without fuel. Every part is scaled alike."""
    cg_x_m: Offset | None = None
    """Without fuel. The masses are tilted fore and aft by as little as will do."""


class Reference(Definition):
    """What coefficients are divided by. The main wing's figures by default."""

    area_m2: Positive | None = None
    """The main wing's by default."""
    span_m: Length | None = None
    """The main wing's by default."""
    chord_m: Length | None = None
    """The main wing's mean aerodynamic chord by default."""


class Source(Definition):
    """How far a value can be trusted."""

    status: Annotated[
        Literal["sourced", "calculated", "estimated"], one_of("sourced", "calculated", "estimated")
    ]
    """Taken from somewhere, worked out, or judged."""
    note: Text = ""
    """From where, or how."""


class Bundle(Definition):
    """An aircraft."""

    format: Annotated[Whole, format_up_to(BUNDLE_FORMAT)]
    """The version of this format: 1."""
    name: Name
    """As the menus show it."""
    description: Text = ""
    """A line or two for the menu."""
    credit: Annotated[
        dict[Name, Text] | None, BeforeValidator(lambda v: {"name": v} if isinstance(v, str) else v)
    ] = None
    """Text under any labels, such as `designer`, `plans` and `url`."""
    provenance: dict[
        Name,
        Annotated[Source, BeforeValidator(lambda v: {"status": v} if isinstance(v, str) else v)],
    ] = Field(default_factory=dict)
    """Where values came from, by entity id, by `id.component`, or by any other label."""
    balance: Balance | None = None
    reference: Reference = Reference()
    response: (
        Annotated[Literal["gentle", "standard", "direct"], one_of("gentle", "standard", "direct")]
        | None
    ) = None
    """The preset of rates and expo that it suggests, for any controller but a radio."""
    entities: Annotated[tuple[Entity, ...], Field(min_length=1, max_length=MOST_ENTITIES)]
    """Its parts. The pilot flies the first that has no parent, and what is joined to it."""

    @model_validator(mode="wrap")
    @classmethod
    def _ignore_schema(cls, data: Any, validate: Callable[[Any], Self]) -> Self:
        """`$schema` is for text editors."""
        if isinstance(data, dict):
            data = {key: value for key, value in data.items() if key != "$schema"}
        return validate(data)

    @model_validator(mode="after")
    def _check(self) -> Self:
        taken: set[str] = set()
        for index, entity in enumerate(self.entities):
            if taken.intersection(self._names(entity)):
                raise mistake("is used twice. Rename one of them.", "entities", index, "id")
            taken.update(self._names(entity))
            self._check_references(index, entity)
        for key in (key for key, kind in all_components().items() if kind.is_unique):
            found = [i for i, e in enumerate(self.entities) if getattr(e, key)]
            if len(found) > 1 or (found and self.entities[found[0]].mirror):
                message = "is for the whole aircraft. Put it on one entity, with no 'mirror'."
                raise mistake(message, "entities", found[-1], key)
        if sum(entity.mass_kg for entity in self.entities) < 1e-4:
            raise mistake("nothing has any mass. Give the parts a 'mass' with 'kg'.", "entities")
        return self

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.parse(with_linked_files(read_json(path), path), str(path))

    def _names(self, entity: Entity) -> list[str]:
        may_have_twins = entity.mirror or entity.continues
        return [entity.id, *(f"{entity.id}.{side}" for side in SIDES if may_have_twins)]

    def _check_references(self, index: int, entity: Entity) -> None:
        def check(name: str | None, component: str, *key: str) -> None:
            others = (e for e in self.entities if getattr(e, component) and e is not entity)
            valid = [name for other in others for name in self._names(other)]
            if name is not None and name not in valid:
                noun = "other entity" if component == "id" else f"other {component}"
                message = f"there is no {noun} with the id {name!r}. {suggest(name, valid)}"
                raise mistake(message, "entities", index, *key)

        for parent in entity.parent:
            check(parent, "id", "parent")
        check(entity.continues, "surface", "surface", "continues")
        if motor := entity.get(Motor):
            if not self.has(Battery):
                message = "has no power. Add an entity with a 'battery'."
                raise mistake(message, "entities", index, "motor")
            if motor.battery != entity.id or not entity.get(Battery):
                check(motor.battery, "battery", "motor", "battery")

    def having[C: Component](self, kind: type[C]) -> list[C]:
        """One for each entity that has it, whether or not that is mirrored."""
        return [found for entity in self.entities if (found := entity.get(kind))]

    def has(self, *kinds: type[Component]) -> bool:
        return any(map(self.having, kinds))

    @property
    def is_powered(self) -> bool:
        return any(each.propels for entity in self.entities for each in entity.components())

    def self_contained(self) -> Self:
        """The same aircraft with library airfoils written out, so that it never needs them."""

        def written_out(entity: Entity) -> Entity:
            surface = entity.get(Surface)
            if surface is None or (surface.airfoil is None and surface.continues):
                return entity
            airfoil = resolve_airfoil(surface.airfoil)
            surface = surface.model_copy(update={"airfoil": airfoil})
            return entity.model_copy(update={"surface": surface})

        return self.model_copy(update={"entities": tuple(map(written_out, self.entities))})
