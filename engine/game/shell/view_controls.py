"""The keys and the mouse that work the view, in a flight and in a replay. It needs no display."""

from collections.abc import Collection
from operator import attrgetter
from typing import get_args

from engine.game.shell.settings import SettingsFile
from systems.input.actions import Action
from systems.input.menu_input import MenuInput
from systems.render.picture import Gaze
from systems.render.preferences import ViewName

_LOOK_RAD_S = 1.5
_DRAG_RAD = 1.6  # for a drag as long as the window is high
_LONGEST_FRAME_S = 0.1
_LOOKS = {Action.LOOK_LEFT, Action.LOOK_RIGHT, Action.LOOK_UP, Action.LOOK_DOWN}
_ON_OFF = (True, False)

SWITCHES: dict[Action, tuple[str, tuple[object, ...], str]] = {
    Action.VIEW: ("views.view", get_args(ViewName), ""),
    Action.TRACKING: ("views.head_tracking", _ON_OFF, "Head tracking"),
    Action.ZOOM: ("views.zoom", _ON_OFF, "Zoom"),
    Action.INSET: ("views.inset", ("auto", "on", "off"), "Close-up"),
    Action.MAP: ("instruments.map", _ON_OFF, ""),
    Action.KEYS: ("instruments.keys", _ON_OFF, ""),
    Action.SLOW: ("speed", (1.0, 0.75, 0.5, 0.25), ""),
    Action.FULL_SCREEN: ("graphics.full_screen", _ON_OFF, ""),
}
"""The setting that each steps through, its values, and its name if the change isn't plain."""
_WORDS: dict[object, str] = {True: "on", False: "off", "auto": "when needed"}


def switch(action: Action, settings: SettingsFile) -> str:
    """Returns what to tell the player."""
    key, values, name = SWITCHES[action]
    now = attrgetter(key)(settings.now)
    value = values[(values.index(now) + 1) % len(values) if now in values else 0]
    settings.change(key, value)
    return name and f"{name} {_WORDS.get(value, value)}"


class LookControls:
    def __init__(self) -> None:
        self._grip: tuple[float, float] | None = None

    def gaze(self, held: Collection[Action], mouse: MenuInput, elapsed_s: float) -> Gaze:
        def held_s(less: Action, more: Action) -> float:
            return ((more in held) - (less in held)) * min(elapsed_s, _LONGEST_FRAME_S)

        before, grip = self._grip, mouse.pointer if "right" in mouse.buttons_down else None
        self._grip = grip
        drag = (grip[0] - before[0], grip[1] - before[1]) if grip and before else (0.0, 0.0)
        return Gaze(
            ahead_s=held_s(Action.WALK_BACK, Action.WALK_AHEAD),
            sideways_s=held_s(Action.WALK_LEFT, Action.WALK_RIGHT),
            right_rad=_LOOK_RAD_S * held_s(Action.LOOK_LEFT, Action.LOOK_RIGHT)
            + _DRAG_RAD * drag[0],
            up_rad=_LOOK_RAD_S * held_s(Action.LOOK_DOWN, Action.LOOK_UP) + _DRAG_RAD * drag[1],
            closer_notches=mouse.wheel_notches,
            is_looking=grip is not None or not _LOOKS.isdisjoint(held),
            is_finding=Action.FIND in held,
        )
