"""The bar along the bottom of a replay."""

from components.flight.event import Event
from systems.render.graphics.entity import Entity
from systems.render.hud.replay import layout
from systems.render.picture import Timeline
from systems.render.ui.inks import AMBER, BLUE, DARK, FAINT, GREEN, MUTED, RED, WHITE
from systems.render.ui.shapes import Plate, mark
from systems.render.ui.text import Label
from systems.render.units import clock

_INKS = {"takeoff": GREEN, "touchdown": BLUE, "crash": RED, "release": WHITE, "unhook": WHITE}
_CLIP = (*AMBER[:3], 0.28)
_MARK_WIDTH = 0.004


class TimelineView:
    def __init__(self, parent: Entity) -> None:
        self._root = Entity(parent, "timeline")
        self._plate = Plate(self._root, (0, 0, 0, 0))
        self._track = track = Entity(self._root, "track")
        self._clip = Plate(track, (0, 0, 0, 0), _CLIP)
        self._groove = Plate(track, (0, 0, 0, 0), FAINT)
        self._played = Plate(track, (0, 0, 0, 0), AMBER)
        self._marks = Entity(track, "marks")
        self._cursor = Plate(track, (0, -0.008, 0.016, 0.016), WHITE)
        self._playing = mark(track, "arrow", 0.036, AMBER)
        self._playing.x = -0.124
        self._paused = Entity(track, "paused")
        for left in (-0.132, -0.121):
            Plate(self._paused, (left, -0.009, 0.006, 0.018), AMBER)
        self._now = Label(track, (-0.104, -0.0075), 0.022, is_bold=True)
        self._end = Label(track, (0, -0.0075), 0.022, ink=MUTED, align="right")
        self._tip = Entity(track, "tip")
        self._tip_plate = Plate(self._tip, (0, 0, 0, 0), AMBER)
        self._tip_words = Label(self._tip, (0, 0.035), 0.02, ink=DARK)
        self._marked: object = None

    def show(self, timeline: Timeline | None, size: layout.Size) -> None:
        self._root.visible = timeline is not None
        if timeline is None:
            return
        track = layout.track(size)

        def place(time_s: float) -> float:
            length_s = max(timeline.stop_s - timeline.start_s, 1e-3)
            return track.width * min(max((time_s - timeline.start_s) / length_s, 0.0), 1.0)

        look = (timeline.events, timeline.start_s, timeline.stop_s, size)
        if look != self._marked:
            self._marked = look
            self._arrange(size)
            by_weight = sorted(timeline.events, key=lambda event: event.kind == "crash")
            self._mark({round(place(event.at_s) / _MARK_WIDTH): event for event in by_weight})
        first, last = map(place, timeline.clip_s or (0.0, 0.0))
        self._clip.fill(first, -0.016, max(last - first, 0.003) if timeline.clip_s else 0, 0.032)
        self._played.fill(0, -0.003, place(timeline.time_s), 0.006)
        self._cursor.x = place(timeline.time_s)
        self._playing.visible = timeline.is_playing
        self._paused.visible = not timeline.is_playing
        way = -1 if timeline.is_backwards else 1
        self._playing.rotation_z = way * 90
        is_brief = timeline.stop_s < 600  # or the thousandths wouldn't fit
        self._now.say(clock(timeline.time_s, 3 if is_brief and not timeline.is_playing else 1))
        self._end.say(f"{clock(timeline.stop_s)}   {way * timeline.speed:g}×".replace("-", "−"))
        self._tip.visible = timeline.pointed is not None
        if timeline.pointed:
            time_s, words = timeline.pointed
            self._tip_words.say_within(f"{clock(time_s)}  {words}".strip(), 0.5)
            width = self._tip_words.width
            self._tip.x = min(max(place(time_s) - width / 2, -0.1), track.width + 0.15 - width)
            self._tip_plate.fill(-0.012, 0.026, width + 0.024, 0.032)

    def _arrange(self, size: layout.Size) -> None:
        bar, track = layout.bar(size), layout.track(size)
        self._plate.fill(*bar)
        self._track.position = (track.left, track.middle[1])
        self._groove.fill(0, -0.003, track.width, 0.006)
        self._end.x = bar.right - track.left - 0.016

    def _mark(self, events: dict[int, Event]) -> None:
        """One to a place on the track, however many the flight has."""
        self._marks.destroy_children()
        for place, event in events.items():
            box = ((place - 0.5) * _MARK_WIDTH, -0.013, _MARK_WIDTH, 0.026)
            Plate(self._marks, box, _INKS.get(event.kind, AMBER))
