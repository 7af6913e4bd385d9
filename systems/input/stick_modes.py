"""Stick modes 1 to 4: which thumb has which channel."""

from systems.input.actions import Action

LAYOUTS = {
    1: (("yaw", "pitch"), ("roll", "throttle")),
    2: (("yaw", "throttle"), ("roll", "pitch")),
    3: (("roll", "pitch"), ("yaw", "throttle")),
    4: (("roll", "throttle"), ("yaw", "pitch")),
}
"""The left stick and the right, each sideways and then up and down."""

_WAYS = {  # left and right, or down and up
    "roll": (Action.LEFT, Action.RIGHT),
    "yaw": (Action.RUDDER_LEFT, Action.RUDDER_RIGHT),
    "pitch": (Action.PULL, Action.PUSH),
    "throttle": (Action.THROTTLE_DOWN, Action.THROTTLE_UP),
}


def successors(old_mode: int, new_mode: int) -> dict[str, str]:
    """For each channel, the one that takes its place."""
    return dict(zip(sum(LAYOUTS[old_mode], ()), sum(LAYOUTS[new_mode], ())))


def usual_keys(mode: int) -> dict[str, Action]:
    """W, A, S and D are the left stick, and the arrows are the right."""
    moved = {
        before: after
        for old, new in successors(2, mode).items()
        for before, after in zip(_WAYS[old], _WAYS[new])
    }
    return {key: moved.get(action, action) for action in Action for key in action.keys}


def side_of(channel: str, mode: int) -> str:
    return "left" if channel in LAYOUTS[mode][0] else "right"


def stick_places(channels: dict[str, float], mode: int) -> list[tuple[float, float]]:
    """Where the left and the right stick stand, right and up, from -1 to 1."""
    ways = {name: channels.get(name, 0.0) for name in _WAYS}
    ways |= {"pitch": -ways["pitch"], "throttle": 2 * ways["throttle"] - 1}
    return [(ways[sideways], ways[upward]) for sideways, upward in LAYOUTS[mode]]
