"""An earlier flight, shown beside the live one. It is only a track, so nothing can touch it."""

from collections.abc import Collection

import numpy as np

from aircraft.spawn import spawn_aircraft
from engine.recording.reader import Recording
from engine.world import World
from systems.render.picture import Apparition

_LONGEST_WAIT_S = 120.0


class Ghost:
    def __init__(self, recording: Recording, slots: Collection[int] | None = None) -> None:
        """It shows the aircraft in `slots`, or else all of them."""
        self.recording = recording
        with World() as self._world:
            for slot, bundle in enumerate(recording.bundles):
                if slots is None or slot in slots:
                    spawn_aircraft(bundle, slot)
        stop_s = recording.start_s + _LONGEST_WAIT_S
        early = recording.series(["throttle", "ground_speed_m_s"], stop_s=stop_s)
        is_stirred = np.abs(early["throttle"] - early["throttle"][0]) > 0.05
        is_stirred |= early["ground_speed_m_s"] > 1.0
        self._stirred_s = float(early["time_s"][is_stirred.argmax()])

    def at(self, flown_s: float) -> Apparition:
        """The two set off together, however long either pilot waited."""
        return Apparition(self._world, self.recording.frame_at(self._stirred_s + flown_s))
