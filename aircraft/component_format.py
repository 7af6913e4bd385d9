"""The version of the files that hold one airfoil, propeller or motor."""

from typing import Annotated, Any

from components.base.definition import Definition, Whole, format_up_to
from components.base.errors import respelled

COMPONENT_FORMAT = 1


class _Versioned(Definition):
    format: Annotated[Whole, format_up_to(COMPONENT_FORMAT)]


def unversioned(content: Any, source: str) -> Any:
    """What a component's file holds, less its `format`. One with none is in the first."""
    if not isinstance(content, dict) or (key := respelled("format", content)) not in content:
        return content
    _Versioned.parse({key: content[key]}, source)
    return {name: item for name, item in content.items() if name != key}
