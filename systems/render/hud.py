"""The instruments, the keys, the messages and a replay's timeline."""

import math

from components.base.scalars import clamp
from components.event import Event
from systems.render import gpu
from systems.render.overlay import AMBER, BLUE, FAINT, GREEN, MUTED, RED, WHITE, Label, Plate
from systems.render.picture import Banner, Legend, Picture, Timeline

_MARGIN = 0.022
_HEIGHT = 0.096  # of the row along the bottom
_LOW_CHARGE = 0.2
_FULL_WIDTH = 1.3  # a narrower window shrinks everything to fit
_MARKS = {"takeoff": GREEN, "touchdown": BLUE, "crash": RED}
_MOST_MARKS = 200
_LONGEST_NAME = 40


class Hud:
    def __init__(self, screen: gpu.Node) -> None:
        self._root = gpu.group(screen, "hud")
        self._anchors = {
            (x, y): gpu.group(self._root, "anchor") for x in (-1, 0, 1) for y in (-1, 1)
        }
        self._aspect = 0.0
        self._gauges = _Gauges(self._anchors[-1, -1])
        self._sticks = _Sticks(self._anchors[1, -1])
        self._caption = _Caption(self._anchors[-1, 1])
        self._keys = _Keys(self._anchors[1, 1])
        self._timeline = _Timeline(self._anchors[0, -1])
        self._banner = _Banner(self._anchors[0, 1])

    def show(self, picture: Picture, aspect: float) -> None:
        gpu.set_visible(self._root, picture.menu is None)
        if aspect != self._aspect:
            self._aspect = aspect
            scale = min(aspect / _FULL_WIDTH, 1)
            for (x, y), anchor in self._anchors.items():
                anchor.set_pos(x * (aspect / 2 - _MARGIN), y * (0.5 - _MARGIN), 0)
                anchor.set_scale(scale)
        for node in (self._gauges.node, self._sticks.node):
            gpu.set_visible(node, picture.frame is not None)
        if picture.frame is not None:
            readings = picture.frame.readings()
            if picture.sticks is not None:
                readings |= picture.sticks._asdict()
            self._gauges.show(readings)
            self._sticks.show(readings)
        mode = f"  ·  {picture.state}" if picture.timeline else ""
        self._caption.show(
            f"{picture.name[:_LONGEST_NAME]}  ·  {picture.view} view{mode}", picture.notice
        )
        self._keys.show(picture.legend if picture.shows_keys else (("H", "keys"),))
        self._timeline.show(picture.timeline)
        self._banner.show(picture.banner)


def _reading(readings: dict[str, float], name: str) -> float:
    """A recording from another version may lack one."""
    value = readings.get(name, 0.0)
    return value if math.isfinite(value) else 0.0


class _Gauges:
    _COLUMN = 0.135

    def __init__(self, parent: gpu.Node) -> None:
        self.node = gpu.group(parent, "gauges")
        Plate(self.node, (0, 0, 4 * self._COLUMN + 0.025, _HEIGHT))
        lefts = [0.02 + column * self._COLUMN for column in range(4)]
        for left, title in zip(lefts, ("SPEED m/s", "HEIGHT m", "THROTTLE", "BATTERY")):
            Label(self.node, (left, 0.067), 0.0175, title, MUTED)
        self._values = [Label(self.node, (left, 0.026), 0.037) for left in lefts]
        self._bars = []
        for left, ink in zip(lefts[2:], (AMBER, GREEN)):
            Plate(self.node, (left, 0.011, 0.11, 0.006), FAINT)
            self._bars.append((left, Plate(self.node, (left, 0.011, 0, 0.006), ink)))
        self._lamps = {}
        for left, name in zip(lefts, ("flaps", "airbrake", "gear_up")):
            lamp = self._lamps[name] = gpu.group(self.node, name)
            Plate(lamp, (left - 0.02, _HEIGHT + 0.006, self._COLUMN - 0.006, 0.034))
            Label(lamp, (left, _HEIGHT + 0.017), 0.0175, name.upper().replace("_", " "), AMBER)

    def show(self, readings: dict[str, float]) -> None:
        speed_m_s, height_m, throttle, charge = (
            _reading(readings, name) for name in ("airspeed_m_s", "height_m", "throttle", "charge")
        )
        has_battery = _reading(readings, "voltage_v") > 0
        texts = (
            f"{speed_m_s:.1f}",
            f"{max(height_m, 0):.{int(height_m < 100)}f}",
            f"{throttle:.0%}",
            f"{charge:.0%}" if has_battery else "–",
        )
        for label, text in zip(self._values, texts):
            label.say(text)
        for (left, bar), share in zip(self._bars, (throttle, charge * has_battery)):
            bar.fill(left, 0.011, 0.11 * clamp(round(share, 2), 0.0, 1.0), 0.006)
        self._bars[1][1].node.set_color_scale(RED if charge < _LOW_CHARGE else GREEN)
        for name, lamp in self._lamps.items():
            gpu.set_visible(lamp, _reading(readings, name) > 0)


class _Sticks:
    """As on a mode 2 radio: throttle and rudder on the left, elevator and aileron on the right."""

    _DOT = 0.016

    def __init__(self, parent: gpu.Node) -> None:
        self.node = gpu.group(parent, "sticks")
        self._dots = []
        for left in (-2 * _HEIGHT - 0.01, -_HEIGHT):
            well = gpu.group(self.node, "stick")
            well.set_pos(left + _HEIGHT / 2, _HEIGHT / 2, 0)
            Plate(well, (-_HEIGHT / 2, -_HEIGHT / 2, _HEIGHT, _HEIGHT))
            Plate(well, (-0.036, -0.001, 0.072, 0.002), FAINT)
            Plate(well, (-0.001, -0.036, 0.002, 0.072), FAINT)
            self._dots.append(Plate(well, (0, 0, self._DOT, self._DOT), AMBER))

    def show(self, readings: dict[str, float]) -> None:
        yaw, throttle, roll, pitch = (
            _reading(readings, name) for name in ("yaw", "throttle", "roll", "pitch")
        )
        for dot, stick in zip(self._dots, ((yaw, 2 * throttle - 1), (roll, -pitch))):
            dot.node.set_pos(*(0.034 * clamp(way, -1.0, 1.0) for way in stick), 0)


class _Caption:
    def __init__(self, parent: gpu.Node) -> None:
        self._plate = Plate(parent, (0, 0, 0, 0))
        self._name = Label(parent, (0.016, -0.029), 0.021)
        self._notice = Label(parent, (0.016, -0.058), 0.019, ink=AMBER)
        self._notice.wrap(0.5)

    def show(self, name: str, notice: str) -> None:
        self._name.say(name)
        self._notice.say(notice)
        height = 0.043 + (self._notice.height + 0.006 if notice else 0)
        self._plate.fill(0, -height, max(self._name.width, self._notice.width) + 0.032, height)


class _Keys:
    _ROW = 0.0275

    def __init__(self, parent: gpu.Node) -> None:
        self._parent = parent
        self._node = gpu.group(parent, "keys")
        self._legend: Legend = ()

    def show(self, legend: Legend) -> None:
        if legend == self._legend:
            return
        self._legend = legend
        self._node.remove_node()
        self._node = gpu.group(self._parent, "keys")
        if not legend:
            return
        plate = Plate(self._node, (0, 0, 0, 0))
        keys, meanings = (gpu.group(self._node, name) for name in ("keys", "meanings"))
        key_width = meaning_width = 0.0
        for row, (key, meaning) in enumerate(legend):
            at = (0.0, -0.028 - row * self._ROW)
            key_width = max(key_width, Label(keys, at, 0.019, key, AMBER, "right").width)
            meaning_width = max(meaning_width, Label(meanings, at, 0.019, meaning).width)
        meanings.set_x(-0.016 - meaning_width)
        keys.set_x(-0.03 - meaning_width)
        width, height = key_width + meaning_width + 0.046, len(legend) * self._ROW + 0.016
        plate.fill(-width, -height, width, height)


class _Banner:
    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "banner")
        self._node.set_y(-0.075)
        self._plate = Plate(self._node, (0, 0, 0, 0))
        self._title = Label(self._node, (0, -0.052), 0.04, align="centre")
        self._detail = Label(self._node, (0, -0.089), 0.023, align="centre")
        self._notes = [
            Label(self._node, (0, 0), 0.019, ink=MUTED, align="centre") for _ in range(2)
        ]
        for label in (self._title, self._detail, *self._notes):
            label.wrap(0.7)

    def show(self, banner: Banner | None) -> None:
        gpu.set_visible(self._node, banner is not None)
        if banner:
            self._title.say(banner.title)
            width, height = self._title.width + 0.07, 0.076
            texts = (banner.detail, *banner.notes, "", "")
            for label, text in zip((self._detail, *self._notes), texts):
                label.say(text)
                label.node.set_y(-height - 0.013)
                width = max(width, label.width + 0.07)
                height += label.height + 0.008 if text else 0
            self._plate.fill(-width / 2, -height, width, height)


class _Timeline:
    _WIDTH = 0.95

    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "timeline")
        self._node.set_pos(-self._WIDTH / 2, _HEIGHT + 0.034, 0)
        Plate(self._node, (-0.11, -0.022, self._WIDTH + 0.26, 0.044))
        Plate(self._node, (0, -0.003, self._WIDTH, 0.006), FAINT)
        self._played = Plate(self._node, (0, 0, 0, 0), AMBER)
        self._marks = gpu.group(self._node, "marks")
        self._cursor = Plate(self._node, (0, -0.008, 0.016, 0.016), WHITE)
        self._now = Label(self._node, (-0.018, -0.0075), 0.021, align="right")
        self._end = Label(self._node, (self._WIDTH + 0.018, -0.0075), 0.021, ink=MUTED)
        self._marked: tuple[tuple[Event, ...], float] = ((), 0.0)

    def show(self, timeline: Timeline | None) -> None:
        gpu.set_visible(self._node, timeline is not None)
        if timeline is None:
            return
        per_s = self._WIDTH / max(timeline.length_s, 1e-3)
        if (timeline.events, per_s) != self._marked:
            self._marked = (timeline.events, per_s)
            self._marks.get_children().detach()
            marked = [event for event in timeline.events if event.kind in _MARKS]
            for event in marked[-_MOST_MARKS:]:
                box = (event.at_s * per_s - 0.002, -0.013, 0.004, 0.026)
                Plate(self._marks, box, _MARKS[event.kind])
        self._played.fill(0, -0.003, timeline.time_s * per_s, 0.006)
        self._cursor.node.set_x(timeline.time_s * per_s)
        self._now.say(_clock(timeline.time_s))
        self._end.say(f"{_clock(timeline.length_s)}  {timeline.speed:g}×")


def _clock(time_s: float) -> str:
    minutes, tenths = divmod(round(time_s * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"
