"""An earlier flight, shown beside the live one. It is only a track, so nothing can touch it."""

import numpy as np

from aircraft.spawn import spawn_aircraft
from engine.recording.reader import Recording
from engine.sim.world import World
from systems.render.picture import Apparition

_LONGEST_WAIT_S = 120.0


class Ghost:
    def __init__(self, recording: Recording, is_alone: bool = False) -> None:
        """One that is alone is only the first aircraft of its flight."""
        self.recording, self._is_alone = recording, is_alone
        with World() as self._world:
            for slot, bundle in enumerate(recording.bundles):
                spawn_aircraft(bundle, slot)
        stop_s = recording.start_s + _LONGEST_WAIT_S
        early = recording.series(["throttle", "ground_speed_m_s"], stop_s=stop_s)
        is_stirred = np.abs(early["throttle"] - early["throttle"][0]) > 0.05
        is_stirred |= early["ground_speed_m_s"] > 1.0
        self._stirred_s = float(early["time_s"][is_stirred.argmax()])

    def at(self, flown_s: float) -> Apparition:
        """The two set off together, however long either pilot waited."""
        frame = self.recording.frame_at(self._stirred_s + flown_s)
        return Apparition(self._world, frame, self._is_alone)
