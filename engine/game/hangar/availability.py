"""Whether the hangar can be opened on this machine. Asking loads no ImGui."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

from components.base.errors import InputError

if TYPE_CHECKING:
    from engine.game.game import Game
    from engine.game.hangar.screen import Hangar


def check_installed() -> None:
    if find_spec("p3dimgui") is None:
        raise InputError(
            "The hangar needs panda3d-imgui, which isn't installed and has no build for Intel "
            "Macs. You can still change an aircraft's file in a text editor."
        )


def open_hangar(game: "Game", aircraft: str) -> "Hangar":
    """Only now is ImGui loaded."""
    check_installed()
    from engine.game.hangar.screen import Hangar

    return Hangar(game, aircraft)
