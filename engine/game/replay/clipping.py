"""The stretch of a replay that is marked, and saving it."""

from components.base.errors import InputError
from engine.recording import clips, library
from engine.recording.format import SUFFIX
from engine.recording.reader import Recording
from systems.input.actions import Action
from systems.render.units import clock

_MARK_IN, _MARK_OUT = Action.TRIM_RUDDER_LEFT, Action.TRIM_RUDDER_RIGHT
_UNMARK, _EXPORT = Action.THROTTLE_CUT, Action.SMOKE
CLIP_KEYS = (_MARK_IN, _MARK_OUT, _UNMARK, _EXPORT)


class Clipper:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.problem = clips.set_bad_clips_aside()
        self.clip_s = clips.clip_of(recording.path)

    def obey(self, action: Action, now_s: float) -> str:
        """Returns what to tell the player."""
        try:
            if action is _EXPORT:
                return f"Saved as {library.export(self._recording, SUFFIX, self.clip_s)}"
            self.clip_s = None if action is _UNMARK else self._marked(action, now_s)
            clips.mark_clip(self._recording.path, self.clip_s)
        except InputError as error:
            return str(error)
        return f"Clip from {' to '.join(map(clock, self.clip_s))}" if self.clip_s else "No clip"

    def _marked(self, action: Action, now_s: float) -> clips.Clip | None:
        start_s, end_s = self._recording.start_s, self._recording.seconds
        first_s, last_s = self.clip_s or (start_s, end_s)
        if action is _MARK_IN:
            first_s, last_s = now_s, last_s if last_s > now_s else end_s
        else:
            first_s, last_s = first_s if first_s < now_s else start_s, now_s
        return (first_s, last_s) if first_s < last_s else None
