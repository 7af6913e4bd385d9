"""What each key does, and which keys are down. Nothing here needs a display."""

from enum import Enum, auto


class Action(Enum):
    LEFT = auto()
    RIGHT = auto()
    PUSH = auto()
    PULL = auto()
    RUDDER_LEFT = auto()
    RUDDER_RIGHT = auto()
    THROTTLE_UP = auto()
    THROTTLE_DOWN = auto()
    THROTTLE_CUT = auto()
    BRAKES = auto()
    FLAPS = auto()
    AIRBRAKE = auto()
    GEAR = auto()
    PAUSE = auto()
    RESET = auto()
    VIEW = auto()
    REPLAY = auto()
    KEYS = auto()
    MENU = auto()
    SMOKE = auto()
    MAP = auto()
    FIND = auto()
    TRACKING = auto()
    ZOOM = auto()
    INSET = auto()
    WALK_AHEAD = auto()
    WALK_BACK = auto()
    WALK_LEFT = auto()
    WALK_RIGHT = auto()
    LOOK_LEFT = auto()
    LOOK_RIGHT = auto()
    LOOK_UP = auto()
    LOOK_DOWN = auto()
    FULL_SCREEN = auto()


BINDINGS = {
    "arrow_left": Action.LEFT,
    "arrow_right": Action.RIGHT,
    "arrow_up": Action.PUSH,
    "arrow_down": Action.PULL,
    "a": Action.RUDDER_LEFT,
    "d": Action.RUDDER_RIGHT,
    "w": Action.THROTTLE_UP,
    "s": Action.THROTTLE_DOWN,
    "x": Action.THROTTLE_CUT,
    "b": Action.BRAKES,
    "f": Action.FLAPS,
    "c": Action.AIRBRAKE,
    "g": Action.GEAR,
    "space": Action.PAUSE,
    "p": Action.PAUSE,
    "r": Action.RESET,
    "v": Action.VIEW,
    "enter": Action.REPLAY,
    "h": Action.KEYS,
    "escape": Action.MENU,
    "e": Action.SMOKE,
    "m": Action.MAP,
    "tab": Action.FIND,
    "t": Action.TRACKING,
    "z": Action.ZOOM,
    "n": Action.INSET,
    "i": Action.WALK_AHEAD,
    "k": Action.WALK_BACK,
    "j": Action.WALK_LEFT,
    "l": Action.WALK_RIGHT,
    "u": Action.LOOK_LEFT,
    "o": Action.LOOK_RIGHT,
    "page_up": Action.LOOK_UP,
    "page_down": Action.LOOK_DOWN,
    "f11": Action.FULL_SCREEN,
}

_SHARED_LEGEND = (("V", "view"), ("H", "hide keys"), ("Esc", "menu"))
FLIGHT_LEGEND = (
    ("W / S", "throttle"),
    ("Down / Up", "climb, dive"),
    ("Left / Right", "bank"),
    ("A / D", "rudder"),
    ("X", "cut throttle"),
    ("F / C", "flaps, airbrake"),
    ("B / G", "brakes, gear"),
    ("Space", "pause"),
    ("R", "reset"),
    ("Enter", "replay"),
    *_SHARED_LEGEND,
)
REPLAY_LEGEND = (
    ("Space", "play, pause"),
    ("Left / Right", "seek"),
    ("Up / Down", "speed"),
    ("R", "from the start"),
    *_SHARED_LEGEND,
)


class Keys:
    """Filled by the window, or by a test, and emptied once a frame."""

    def __init__(self) -> None:
        self._down: set[str] = set()
        self._presses: list[Action] = []
        self._has_lost_focus = False

    def press(self, key: str) -> None:
        if key in BINDINGS and key not in self._down:
            self._down.add(key)
            self._presses.append(BINDINGS[key])

    def release(self, key: str) -> None:
        self._down.discard(key)

    def lose_focus(self) -> None:
        """A key that is let go in another window is never heard of again."""
        self._down.clear()
        self._has_lost_focus = True

    @property
    def held(self) -> set[Action]:
        return {BINDINGS[key] for key in self._down}

    def take_presses(self) -> list[Action]:
        """Every press since the last call, in order, even if the key is up again."""
        presses, self._presses = self._presses, []
        return presses

    def take_focus_loss(self) -> bool:
        has_lost_focus, self._has_lost_focus = self._has_lost_focus, False
        return has_lost_focus
