"""Importing Ursina without its side effects."""

import sys
import warnings
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from io import StringIO
from pathlib import Path

from systems.render.silence import libraries_silenced


def import_ursina() -> None:
    # It searches the folder of argv[0] for assets, recursively, and runs a settings file there.
    program, sys.argv[0] = sys.argv[0], str(Path(__file__).with_name("shaders") / "none")
    try:
        with (
            redirect_stdout(StringIO()),
            libraries_silenced(),
            warnings.catch_warnings(action="ignore"),
        ):
            _import_as_if_compiled()
    finally:
        sys.argv[0] = program


def _import_as_if_compiled() -> None:
    """Each shader looks up the file that made it, unless Ursina believes that it is compiled.

    That look-up searches every loaded module for every frame of the stack, and Ursina makes ten
    shaders as it is imported. It would be a sixth of our start.
    """
    spec = find_spec("ursina")
    assert spec and spec.loader
    ursina = sys.modules["ursina"] = module_from_spec(spec)
    vars(import_module("ursina.shader"))["__compiled__"] = type("__nuitka_version__", (), {})()
    spec.loader.exec_module(ursina)
