"""Propwash's Python API, which docs/api.md describes. Every other module is internal."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from components.base.errors import CannotFlyError, InputError
    from engine.api import Aircraft, Simulator, load_aircraft

__all__ = ["Aircraft", "CannotFlyError", "InputError", "Simulator", "load_aircraft"]


def __getattr__(name: str) -> object:
    """On first use, so that the command line doesn't wait for numpy to print its help."""
    if name not in __all__:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    from engine import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return __all__
