"""What each control surface is for, by its mix."""

from components.aero.hinged import Control

AXES = ("roll", "pitch", "yaw")
_ROLES = {
    ("roll",): "aileron",
    ("pitch",): "elevator",
    ("yaw",): "rudder",
    ("roll", "yaw"): "rudder",
    ("roll", "pitch"): "elevon",
    ("pitch", "yaw"): "ruddervator",
    AXES: "elevon",
}


def main_axes(control: Control) -> dict[str, float]:
    """The sign of each stick that moves it, but for any that is only mixed in a little."""
    gains = {axis: getattr(control.mix, axis) for axis in AXES}
    most = max(map(abs, gains.values()))
    return {axis: gain / abs(gain) for axis, gain in gains.items() if abs(gain) > 0.45 * most}


def role_of(control: Control) -> str | None:
    return _ROLES.get(tuple(main_axes(control)), "flap" if control.mix.flaps else None)
