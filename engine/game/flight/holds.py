"""Why a live flight's time may stand still."""

from enum import Enum


class Hold(Enum):
    """Each with its words for the window's title."""

    LAUNCH = "ready"
    THROTTLE = "close the throttle"
    PLAYER = "paused"
    FOCUS = "paused: focus lost"
    STALL = "paused: fell behind"
    REWIND = "rewinding"
    COUNTDOWN = "counting down"
    LOST = "paused: controller lost"
    CONTROLLER = "paused: controller changed"
