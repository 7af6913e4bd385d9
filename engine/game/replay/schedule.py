"""The processors that make a frame of a replay, in order. The camera, drawing and sound follow."""

from engine.game.replay.following import FollowProcessor
from engine.game.replay.inspection import InspectionProcessor
from engine.game.replay.showing import (
    AircraftStatusProcessor,
    MessageExpiryProcessor,
    MessageProcessor,
    PlotProcessor,
    TimelineProcessor,
    TrackProcessor,
)
from engine.game.replay.transport import KeyProcessor, MouseProcessor, PlaybackProcessor
from engine.game.shell.screen import Schedule

SCHEDULE: Schedule = (
    MessageExpiryProcessor,
    # Where the playhead goes.
    PlaybackProcessor,
    MouseProcessor,
    KeyProcessor,
    # What is there.
    TrackProcessor,
    InspectionProcessor,
    FollowProcessor,  # it needs the frame, and those after it need its choice of aircraft
    AircraftStatusProcessor,
    TimelineProcessor,
    PlotProcessor,
    MessageProcessor,
)
