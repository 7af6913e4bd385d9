"""What trimesh drops from a Collada file, and what it would stumble on."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from components.base.errors import InputError
from components.structure.skin import Axis
from systems.skins.roles import most_telling

_UPS: dict[str, Axis] = {"X_UP": "+x", "Y_UP": "+y", "Z_UP": "+z"}
_NUMBERS = re.compile("float_array|float|color|matrix|translate|rotate|scale")
_UNUSED = re.compile(r"(library|instance)_(camera|light|animation|controller)\w*|extra")


class Collada(NamedTuple):
    data: bytes
    """With only its shapes and their materials. One that has a skeleton is as it was modelled."""
    names: dict[str, str]
    """For each geometry's id, from the nodes that hold it."""
    up: Axis | None
    unit_m: float


def tidied(data: bytes, path: Path) -> Collada:
    if re.search(rb"<\0*!\0*(D\0*O\0*C|E\0*N\0*T)", data):  # an entity could name any file
        raise InputError(f"{path}: has a document type, which Collada has no use for. Remove it.")
    root = ElementTree.fromstring(data)
    sources = {
        f"#{controller.get('id')}": shape.get("source", "")
        for controller in root.iterfind("{*}library_controllers/{*}controller")
        for shape in controller
    }
    materials = {f"#{each.get('id')}" for each in root.iterfind("{*}library_materials/*")}
    for element in list(root.iter()):
        if element.text and _NUMBERS.fullmatch(
            _tag(element)
        ):  # some write them as their locale does
            element.text = element.text.replace(",", ".")
        if _tag(element) == "color" and len((element.text or "").split()) == 3:
            element.text = f"{element.text} 1"
        for child in list(element):
            if _tag(child) == "instance_controller" and (url := sources.get(child.get("url", ""))):
                child.tag = child.tag.replace("controller", "geometry")
                child.set("url", sources.get(url, url))
            elif _UNUSED.fullmatch(_tag(child)) or (
                _tag(child) == "instance_material" and child.get("target") not in materials
            ):
                element.remove(child)
    unit = root.find("{*}asset/{*}unit")
    return Collada(
        ElementTree.tostring(root),
        dict(_names(root, [])),
        _UPS.get((root.findtext("{*}asset/{*}up_axis") or "").strip()),
        1.0 if unit is None else float(unit.get("meter", "1").replace(",", ".")),
    )


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _names(element: Element, line: list[str]) -> Iterator[tuple[str, str]]:
    for child in element:
        if _tag(child) == "instance_geometry" and line:
            yield child.get("url", "").lstrip("#"), most_telling(line)
        elif _tag(child) == "node":
            yield from _names(child, [*filter(None, [child.get("name")]), *line])
        elif _tag(child) in ("library_visual_scenes", "visual_scene", "library_nodes"):
            yield from _names(child, line)
