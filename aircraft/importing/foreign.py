"""Other programs' aircraft, which are known but not read, and the way round for each."""

import re
from pathlib import Path

from aircraft.importing.source import Source
from components.base.errors import InputError

_PROJECTS = {".xfl": "XFLR5", ".wpa": "XFLR5", ".fl5": "flow5"}
_ROOTS = {
    "explane": (
        "is a plane from XFLR5, which can't be imported. In XFLR5, use 'Export to AVL' on the "
        "plane, and again in its inertia window. Then import the .avl and .mass files."
    ),
    "xflplane|xflwing": (
        "is a plane from flow5, which can't be imported. Export it to AVL, from flow5 or XFLR5, "
        "and import the .avl file."
    ),
    "vsp_geometry": (
        "is a model from OpenVSP, which can't be imported. Export it to AVL with AvlPy, one of "
        "OpenVSP's Python packages, and import the .avl file."
    ),
}


def refuse_project(path: Path) -> None:
    """These are not text, so only their names tell them."""
    if (program := _PROJECTS.get(path.suffix.lower())) and path.is_file():
        raise InputError(
            f"{path}: is a project of {program}, which can't be imported. Export its plane to "
            "AVL, or its polars as text, and import those."
        )


def refuse_xml(source: Source) -> None:
    head = source.text[:4000].lstrip()
    for root, message in _ROOTS.items():
        if head.startswith("<") and re.search(rf"<(?:{root})\b", head, re.I):
            raise source.error(message)
