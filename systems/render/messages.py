"""The HUD's words: the caption, the keys, notes, banners, warnings and a replay's timeline."""

from components.event import Event
from systems.render import gpu
from systems.render.overlay import AMBER, BLUE, FAINT, GREEN, MUTED, RED, WHITE, Label, Plate, plain
from systems.render.picture import Banner, Legend, Timeline

_MARKS = {"takeoff": GREEN, "touchdown": BLUE, "crash": RED}
_TOP = -0.066  # of what goes under the compass
_MOST_MARKS = 200
_ALWAYS_LISTED = ("back to the flight", "hide keys", "menu", "quit")


class Caption:
    def __init__(self, parent: gpu.Node) -> None:
        self._plate = Plate(parent, (0, 0, 0, 0))
        self._name = Label(parent, (0.016, -0.031), 0.023, is_bold=True)
        self._view = Label(parent, (0, -0.031), 0.021, ink=MUTED)
        self._shown = ("", "")

    def show(self, name: str, view: str) -> None:
        if (name, view) != self._shown:
            self._shown = (name, view)
            self._name.say_within(name, 0.22)
            self._view.say(view)
            self._view.node.set_x(self._name.width + 0.032)
            self._plate.fill(0, -0.046, self._name.width + self._view.width + 0.048, 0.046)


class KeyList:
    """Under the caption. Folded, it only says how to get the rest and the menu."""

    _ROW = 0.027

    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "keys")
        self._node.set_y(-0.053)
        self._shown: tuple[Legend, bool] = ((), False)

    def show(self, legend: Legend, is_whole: bool) -> None:
        if (legend, is_whole) == self._shown:
            return
        self._shown = (legend, is_whole)
        self._node.get_children().detach()
        plate = Plate(self._node, (0, 0, 0, 0))
        if is_whole and legend:
            width, height = self._list(legend), len(legend) * self._ROW + 0.016
        else:
            width, height = self._line(legend), 0.034
        plate.fill(0, -height, width, height)

    def _list(self, legend: Legend) -> float:
        keys, meanings = (gpu.group(self._node, name) for name in ("keys", "meanings"))
        key_width = meaning_width = 0.0
        for row, (key, meaning) in enumerate(legend):
            at = (0.0, -0.028 - row * self._ROW)
            key_width = max(key_width, Label(keys, at, 0.019, key, AMBER, "right").width)
            meaning_width = max(meaning_width, Label(meanings, at, 0.019, meaning).width)
        keys.set_x(0.016 + key_width)
        meanings.set_x(0.03 + key_width)
        return key_width + meaning_width + 0.046

    def _line(self, legend: Legend) -> float:
        left = 0.016
        for key, meaning in legend:
            if meaning in _ALWAYS_LISTED:
                words = meaning.removeprefix("hide ")
                left += Label(self._node, (left, -0.023), 0.018, key, AMBER).width + 0.008
                left += Label(self._node, (left, -0.023), 0.018, words, MUTED).width + 0.016
        return left if left > 0.016 else 0.0


class Note:
    """A hint or a problem, under any banner or warning."""

    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "note")
        self._plate = Plate(self._node, (0, 0, 0, 0))
        self._words = Label(self._node, (0, 0), 0.025, align="centre")
        self._words.wrap(0.85)
        self._shown = ""

    def show(self, text: str, lower_by: float) -> None:
        self._node.set_y(_TOP - lower_by)
        if text != self._shown:
            self._shown = text
            self._words.say(plain(text[:600]))
            width, height = (self._words.width + 0.05) * bool(text), self._words.height + 0.024
            self._words.node.set_y(-0.036)
            self._plate.fill(-width / 2, -height, width, height)


class WarningLamp:
    """It stays lit a moment, so that one on the edge doesn't flicker."""

    _HELD_S = 0.5

    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "warning")
        self._node.set_y(_TOP - 0.026)
        self._plate = Plate(self._node, (0, 0, 0, 0), (0.85, 0.16, 0.12, 0.92))
        self._words = Label(self._node, (0, -0.011), 0.032, align="centre", is_bold=True)
        self._left_s = 0.0

    @property
    def height(self) -> float:
        return 0.052 if self._left_s > 0 else 0.0

    def show(self, words: str, elapsed_s: float, may_show: bool) -> None:
        self._left_s = (self._HELD_S if words else self._left_s - elapsed_s) * may_show
        gpu.set_visible(self._node, self._left_s > 0)
        if words:
            self._words.say(words)
            self._plate.fill(-self._words.width / 2 - 0.03, -0.026, self._words.width + 0.06, 0.052)


class BannerView:
    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "banner")
        self._node.set_y(_TOP)
        self.height = 0.0
        self._plate = Plate(self._node, (0, 0, 0, 0))
        self._title = Label(self._node, (0, -0.052), 0.044, align="centre", is_bold=True)
        self._detail = Label(self._node, (0, -0.089), 0.023, align="centre")
        self._notes = [
            Label(self._node, (0, 0), 0.019, ink=MUTED, align="centre") for _ in range(2)
        ]
        for label in (self._title, self._detail, *self._notes):
            label.wrap(0.7)

    def show(self, banner: Banner | None) -> None:
        gpu.set_visible(self._node, banner is not None)
        self.height = 0.0
        if banner:
            self._title.say_within(banner.title, 0.7)
            width, height = self._title.width + 0.07, 0.076
            texts = (banner.detail, *banner.notes, "", "")
            for label, text in zip((self._detail, *self._notes), texts):
                label.say(plain(text))
                label.node.set_y(-height - 0.013)
                width = max(width, label.width + 0.07)
                height += label.height + 0.008 if text else 0
            self.height = height
            self._plate.fill(-width / 2, -height, width, height)


class TimelineView:
    """Along the bottom, under its node."""

    def __init__(self, parent: gpu.Node) -> None:
        self._node = gpu.group(parent, "timeline")
        self._plate = Plate(self._node, (0, 0, 0, 0))
        self._groove = Plate(self._node, (0, 0, 0, 0), FAINT)
        self._played = Plate(self._node, (0, 0, 0, 0), AMBER)
        self._marks = gpu.group(self._node, "marks")
        self._cursor = Plate(self._node, (0, -0.008, 0.016, 0.016), WHITE)
        self._now = Label(self._node, (-0.09, -0.0075), 0.022, is_bold=True)
        self._end = Label(self._node, (0, -0.0075), 0.022, ink=MUTED)
        self._marked: tuple[tuple[Event, ...], float] = ((), 0.0)

    def show(self, timeline: Timeline | None, width: float) -> None:
        gpu.set_visible(self._node, timeline is not None)
        if timeline is None:
            return
        length = width - 0.28
        per_s = length / max(timeline.length_s, 1e-3)
        if (timeline.events, per_s) != self._marked:
            self._marked = (timeline.events, per_s)
            self._node.set_pos(0.11 - width / 2, -0.032, 0)
            self._plate.fill(-0.11, -0.022, width, 0.044)
            self._groove.fill(0, -0.003, length, 0.006)
            self._end.node.set_x(length + 0.02)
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
