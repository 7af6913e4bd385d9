"""Helicopters in a match, through the bad network."""

import math
from contextlib import closing

import numpy as np

from aircraft.spawn import load_bundle
from benchmarks.meeting import Meeting
from components.control.flight_controller import Mode
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from scenery.spawn import load_field
from tests import helicopters


def test_one_is_predicted_and_another_is_seen_to_spool_up(tmp_path):
    with closing(Meeting(load_field("flat"), tmp_path)) as meeting:
        ann = meeting.join("Ann", load_bundle("heli"))
        bo = meeting.join("Bo", helicopters.tandem(), "ground")
        ann.moves = lambda time_s: {
            "idle_up": 2,
            "throttle": 0.62 + 0.2 * math.sin(3 * time_s),
            "roll": 0.3 * math.cos(4 * time_s),
            "yaw": 0.5,
        }
        bo.moves = lambda _: {"mode": Mode.CIRCUIT}
        meeting.launch(ann, bo)
        meeting.fly(ann, 0.5)
        (errors_m := ann.prediction.corrections_m).clear()
        meeting.until(lambda: len(errors_m) >= 25)
        assert np.percentile(errors_m, 90) < 0.25
        own = [i for i, ref in enumerate(bo.frame.layout.rotors) if ref.slot == ann.slot]
        # The coning is sent in steps, and swings through zero with the collective.
        meeting.until(lambda: any(bo.frame.disc(index).coning_rad for index in own))
        seen = bo.frame
        assert seen.readings(ann.slot)["idle_up"] == 2 and seen.readings(ann.slot)["rpm"] > 2200
        assert ann.frame.readings(bo.slot)["rpm"] > 200
    assert verify(Recording.open(meeting.record)).problem is None
