"""A form for any definition, made from its description. No component has code of its own here."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from imgui_bundle import imgui

from aircraft.edits.values import set_at
from aircraft.form_fields import Described, Shape, describe
from aircraft.value_paths import Steps
from components.base.definition import Definition
from engine.game.hangar.tabs.typed_values import limits_of, number_from, starter, text_of
from engine.hangar.drafts import Problem
from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.mesh import rgb
from systems.render.ui.inks import MUTED, RED, WHITE, Ink

_DEFAULT = "Default"
_MOST_SHOWN = 12  # of a list's items at once, and of a mix's channels while they are all zero
_FLAGS = {"Automatic": None, "Yes": True, "No": False}
_SHORT_LETTERS = 240  # a value that takes more to write starts folded away
_NUMBERS = ("number", "whole")


class Slot(NamedTuple):
    """One value of the draft."""

    field: Described
    written: Any
    """None if it is left out."""
    steps: Steps
    put: Callable[[Any], object]

    @property
    def value(self) -> Any:
        return self.field.default if self.written is None else self.written

    def member(self, field: Described, step: str | int, whole: Any) -> "Slot":
        """`whole` is this slot's value in its long form."""
        written = whole[step] if isinstance(step, int) else whole.get(step)
        return Slot(
            field, written, (*self.steps, step), lambda new: self.put(set_at(whole, (step,), new))
        )


class Form:
    """`names` offers the words that a key may take, where that depends on the aircraft.

    `starters` has what the values at some places begin as, when they are added.
    """

    def __init__(
        self,
        problem: Problem | None,
        names: Mapping[str, Sequence[str]],
        starters: Mapping[Steps, Any] | None = None,
    ) -> None:
        self._problem, self._names, self._starters = problem, names, starters or {}

    def fields(self, model: type[Definition], slot: Slot, but: Collection[str] = ()) -> None:
        whole = _long(slot.value, Shape("model", model=model))
        whole = whole if isinstance(whole, dict) else {}
        fields = [field for field in describe(model) if field.key not in but]
        spare = []
        if len(fields) > _MOST_SHOWN and all(field.default == 0 for field in fields):
            spare = [field for field in fields if field.key not in whole]
        for field in fields:
            if field.label.lower() == field.unit:  # such as a mass's `kg`
                field = field._replace(label=slot.field.label)
            if field not in spare:
                self.show(slot.member(field, field.key, whole))
        for _ in widgets.popup("spare", bool(spare) and widgets.link("+ Add a channel")):
            for field in spare:
                if widgets.row(field.label):
                    slot.member(field, field.key, whole).put(1)

    def show(self, slot: Slot) -> None:
        with widgets.scope(slot.steps[-1]):
            shape = _shape_of(slot)
            if len(slot.field.shapes) > 1:
                self._either(slot, shape)
            elif shape.kind == "map" or (_is_compound(shape) and slot.field.key not in self._names):
                self._compound(slot, shape)
            else:
                widgets.label(slot.field.label, _help(slot.field), self._ink(slot, MUTED))
                self._plain(slot, shape)
            self.complain(slot, is_whole=not _is_compound(shape))

    def complain(self, slot: Slot, is_whole: bool = False) -> None:
        """With `is_whole`, about what is inside it too."""
        if (
            self._problem
            and self._is_wrong(slot)
            and (is_whole or self._problem.steps == slot.steps)
        ):
            widgets.note(f"{slot.field.label}: {self._problem.cause}", RED)

    def _is_wrong(self, slot: Slot) -> bool:
        return bool(self._problem and self._problem.steps[: len(slot.steps)] == slot.steps)

    def _ink(self, slot: Slot, usual: Ink) -> Ink:
        return RED if self._is_wrong(slot) else usual

    def _plain(self, slot: Slot, shape: Shape) -> None:
        field = slot.field
        if names := self._names.get(field.key, shape.choices):
            self._choice(slot, shape, names)
        elif shape.kind == "tuple":
            self._tuple(slot, shape)
        elif shape.kind == "flag" and field.default is None:
            chosen = next((word for word, is_on in _FLAGS.items() if is_on is slot.value), "")
            if picked := widgets.choice(field.key, chosen, list(_FLAGS)):
                slot.put(_FLAGS[picked])
        elif shape.kind == "flag":
            is_changed, is_on = imgui.checkbox(f"##{field.key}", bool(slot.value))
            if is_changed:
                slot.put(is_on)
        else:
            if shape.kind == "colour":
                _swatch(slot)
            self._box(slot, shape, widgets.FILL)
        if not (self._is_wrong(slot) or imgui.is_item_active()):
            widgets.tip(_help(field))

    def _box(self, slot: Slot, shape: Shape, width: float) -> None:
        field, is_number = slot.field, shape.kind in _NUMBERS
        hint = text_of(field.default) or (
            "automatic" if is_number and not field.is_required else ""
        )
        ink = self._ink(slot, WHITE)
        typed = widgets.text_box(field.key, text_of(slot.written), hint, width, field.unit, ink)
        if typed is not None:
            slot.put(number_from(typed, field.unit) if is_number else typed or None)

    def _choice(self, slot: Slot, shape: Shape, names: Sequence[str | int]) -> None:
        """For a list, there is one for each item and one more while there is room."""
        offered = [*([] if slot.field.is_required else [_DEFAULT]), *map(str, names)]
        if shape.kind != "list":
            if picked := widgets.choice(slot.field.key, text_of(slot.value) or _DEFAULT, offered):
                slot.put(next((name for name in names if str(name) == picked), None))
            return
        items = _as_list(slot.value)
        count = int(min(len(items) + 1, shape.high or _MOST_SHOWN))
        width = widgets.share(count)
        for place in range(count):
            if place:
                imgui.same_line()
            chosen = text_of(items[place]) if place < len(items) else "and…" if place else _DEFAULT
            if picked := widgets.choice(f"{slot.field.key} {place}", chosen, offered, width):
                slot.put(set_at(items, (place,), None if picked == _DEFAULT else picked) or None)

    def _tuple(self, slot: Slot, shape: Shape) -> None:
        """Emptying a box puts them all back to their default."""
        field, count = slot.field, len(shape.members)
        is_set = isinstance(slot.value, list) and len(slot.value) == count
        items, width = slot.value if is_set else starter(shape), widgets.share(count)
        imgui.begin_group()
        for place, member in enumerate(shape.members):
            if place:
                imgui.same_line()
            default = field.default[place] if field.default else None
            one = Slot(
                field._replace(key=f"{field.key} {place}", default=default, is_required=count > 2),
                items[place] if is_set and slot.written is not None else None,
                (*slot.steps, place),
                partial(_put_member, slot, items, place),
            )
            self._box(one, member, width)
        imgui.end_group()

    def _either(self, slot: Slot, shape: Shape) -> None:
        """Such as an airfoil, which may be a name or one of two models."""
        field, names = slot.field, self._names.get(slot.field.key, ())
        kinds = {_title(each): each for each in field.shapes if each.model or not names}
        offered = [_DEFAULT, *(title for title, each in kinds.items() if _can_start(each)), *names]
        chosen = _title(shape) if shape.model or not names else text_of(slot.value)
        widgets.label(field.label, _help(field), self._ink(slot, MUTED))
        if (picked := widgets.choice(field.key, chosen or _DEFAULT, offered)) not in (None, chosen):
            usual = None if picked == _DEFAULT else picked
            slot.put(starter(kinds[picked]) if picked in kinds else usual)
        if _is_compound(shape):
            self._inside(slot._replace(written=_long(slot.value, shape)), shape)
        elif not names:
            self._plain(slot, shape)

    def _compound(self, slot: Slot, shape: Shape) -> None:
        field = slot.field
        if slot.value is None or slot.value is False:
            widgets.label(field.label, _help(field))
            if widgets.link("+ Add", _help(field)):
                slot.put(self._starters.get(slot.steps, starter(shape)))
            return
        count = f" ({len(slot.value)})" if isinstance(slot.value, list) else ""
        is_short = slot.written is not None and len(str(slot.written)) < _SHORT_LETTERS
        with theme.inks(text=self._ink(slot, MUTED)):
            is_open = widgets.fold(field.label, count, is_short, self._is_wrong(slot))
        widgets.tip(_help(field))
        if slot.written is not None and not field.is_required and widgets.cross("Remove it."):
            slot.put(None)
        if is_open:
            self._inside(slot._replace(written=_long(slot.value, shape)), shape)

    def _inside(self, slot: Slot, shape: Shape) -> None:
        imgui.indent()
        if shape.model:
            self.fields(shape.model, slot)
        elif shape.kind == "map":
            self._map(slot, shape)
        else:
            self._list(slot, shape)
        imgui.unindent()

    def _list(self, slot: Slot, shape: Shape) -> None:
        items, first = _as_list(slot.value), 0
        if len(items) > _MOST_SHOWN:
            widgets.label("From number")
            first = widgets.place_slider("first", len(items) - _MOST_SHOWN + 1)
        for place in range(len(items))[first : first + _MOST_SHOWN]:
            member = shape.members[place if shape.kind == "tuple" else 0]
            field = _part_of(
                slot.field, f"{slot.field.label.removesuffix('s')} {place + 1}", member
            )
            self.show(slot.member(field._replace(is_required=shape.kind == "tuple"), place, items))
        has_room = shape.kind == "list" and len(items) < (shape.high or len(items) + 1)
        if has_room and widgets.link("+ Add one"):
            slot.put([*items, items[-1] if items else starter(shape.members[0])])

    def _map(self, slot: Slot, shape: Shape) -> None:
        whole = slot.value if isinstance(slot.value, dict) else {}
        member = shape.members[0] if shape.members else Shape("text")
        for key in whole:
            self.show(slot.member(_part_of(slot.field, key, member), key, whole))
        if slot.field.key in self._names:
            spare = [name for name in self._names[slot.field.key] if name not in whole]
            for _ in widgets.popup("spare", bool(spare) and widgets.link("+ Add one")):
                for name in filter(widgets.row, spare):
                    slot.put(whole | {name: 1})
        elif (key := widgets.text_box("new", "", "+ Type a new label")) and key not in whole:
            slot.put(whole | {key: starter(member)})


def whole_slot(written: Any, steps: Steps, put: Callable[[Any], object]) -> Slot:
    return Slot(Described("", "", "", "", (Shape("model"),), True, None), written, steps, put)


def _part_of(field: Described, label: str, shape: Shape) -> Described:
    return Described(f"{field.key} {label}", label, field.unit, field.help, (shape,), False, None)


def _put_member(slot: Slot, items: list[Any], place: int, value: Any) -> None:
    slot.put(None if value is None else set_at(items, (place,), value))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _long(value: Any, shape: Shape) -> Any:
    """A model that is written in a short form, such as `true`, with its keys spelt out."""
    if shape.model and not isinstance(value, dict):
        first = describe(shape.model)[0]
        is_whole_list = isinstance(value, list) and first.shape.kind == "list"
        if is_whole_list or (isinstance(value, str) and first.is_required):
            return {first.key: value}
    return {"name": value} if shape.kind == "map" and isinstance(value, str) else value


def _is_compound(shape: Shape) -> bool:
    if shape.kind == "tuple":
        return any(member.kind not in _NUMBERS for member in shape.members)
    return shape.kind in ("model", "list", "map")


def _shape_of(slot: Slot) -> Shape:
    """Of those that it may take, the one that its value is most like."""

    def likeness(shape: Shape) -> float:
        if shape.model and isinstance(slot.value, dict):
            return 1 + len(slot.value.keys() & shape.model.model_fields.keys())
        return _is_compound(shape) == isinstance(slot.value, dict | list)

    return max(slot.field.shapes, key=likeness)


def _title(shape: Shape) -> str:
    name = shape.model.__name__ if shape.model else shape.kind
    return re.sub(r"(?<=.)(?=[A-Z])", " ", name).capitalize()


def _can_start(shape: Shape) -> bool:
    with suppress(ValueError):
        return not shape.model or bool(shape.model.model_validate(starter(shape)))
    return False


def _help(field: Described) -> str:
    return "\n".join(filter(None, (field.help, limits_of(field.shape, field.unit))))


def _swatch(slot: Slot) -> None:
    is_colour = re.fullmatch(r"#[0-9a-fA-F]{6}", str(slot.value))
    if picked := widgets.colour(slot.field.key, rgb(slot.value) if is_colour else (0.5, 0.5, 0.5)):
        slot.put("#" + bytes(round(255 * share) for share in picked).hex())
    imgui.same_line(spacing=px(6).x)
