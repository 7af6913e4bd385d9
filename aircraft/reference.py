"""Writes the component reference and the JSON Schema: `uv run python -m aircraft.reference`."""

import json
from collections.abc import Iterator
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.form_fields import Described, Shape, describe, summary
from aircraft.schema import schema_text
from components.base.definition import Definition
from components.control.channels import Mix

_DOCS = Path(__file__).parents[1] / "docs"
_HEAD = """# Component reference

Every key of a [bundle](aircraft.md). A key with no default here is either left out by default or
worked out from the rest, as its meaning says. `uv run python -m aircraft.reference` writes
this page and [the JSON Schema](bundle.schema.json) from the models, so change those.
"""
_WORDS = {"flag": "`true` or `false`", "text": "text", "colour": "a colour"}


def generated() -> dict[Path, str]:
    return {_DOCS / "components.md": reference_text(), _DOCS / "bundle.schema.json": schema_text()}


def reference_text() -> str:
    models: list[type[Definition]] = []
    _collect(Shape("model", model=Bundle), models)
    return "\n".join([_HEAD, *map(_section, models)])


def _collect(shape: Shape, models: list[type[Definition]]) -> None:
    inner = list(shape.members)
    if shape.model and shape.model not in models:
        models.append(shape.model)
        inner += [each for key in describe(shape.model) for each in key.shapes]
    for each in inner:
        _collect(each, models)


def _section(model: type[Definition]) -> str:
    return "\n".join([f"## {model.__name__}", "", summary(model), "", *_table(model), ""])


def _table(model: type[Definition]) -> Iterator[str]:
    keys = describe(model)
    if model is Mix:
        channels = ", ".join(f"`{key.key}`" for key in keys)
        yield f"A gain of {_values(keys[0].shape)}, 0 by default, for each channel: {channels}."
        return
    yield "| Key | Values | Default | Meaning |"
    yield "|---|---|---|---|"
    for key in keys:
        values = f"{' or '.join(map(_values, key.shapes))} {key.unit}".strip().replace(" °", "°")
        yield f"| `{key.key}` | {values} | {_default(key)} | {key.help} |"


def _default(key: Described) -> str:
    if key.is_required:
        return "required"
    return "" if key.default in (None, [], {}, "") else f"`{json.dumps(key.default)}`"


def _values(shape: Shape) -> str:
    if shape.model:
        return f"[{shape.model.__name__}](#{shape.model.__name__.lower()})"
    members = [_values(member) for member in shape.members]
    match shape.kind:
        case "choice":
            return ", ".join(f"`{choice}`" for choice in shape.choices)
        case "tuple" if len(set(members)) == 1 and shape.members[0].kind == "tuple":
            return f"{len(members)} lists of {members[0]}"
        case "tuple" if len(set(members)) == 1:
            return f"{len(members)} numbers, each {members[0]}"
        case "tuple":
            return f"[{', '.join(members)}]"
        case "list":
            return f"a list{f' of up to {shape.high:g}' if shape.high else ''}: {members[0]}"
        case "map":
            return f"{members[0]} under each label"
        case "number" | "whole" if shape.low is not None and shape.high is not None:
            low, high = (f"{limit:,.10g}" for limit in (shape.low, shape.high))
            limits = f"above {low}, up to {high}" if shape.is_low_excluded else f"{low} to {high}"
            return f"a whole number, {limits}" if shape.kind == "whole" else limits
    return _WORDS.get(shape.kind, "a number")


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
