"""Whether the hangar can be opened on this machine. Asking loads no ImGui."""

from importlib.util import find_spec

from components.base.errors import InputError


def check_installed() -> None:
    if find_spec("p3dimgui") is None:
        raise InputError(
            "The hangar needs panda3d-imgui, which isn't installed and has no build for Intel "
            "Macs. You can still change an aircraft's file in a text editor."
        )
