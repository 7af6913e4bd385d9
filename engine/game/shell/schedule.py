"""The processors that make a frame, listed once and in order."""

from typing import NamedTuple

import esper


class Schedule(NamedTuple):
    """A stage that a world has no use for is left out: a replay has no physics."""

    input: esper.Processor | None = None
    physics: esper.Processor | None = None
    contact: esper.Processor | None = None
    recording: esper.Processor | None = None
    camera: esper.Processor | None = None
    render: esper.Processor | None = None
    audio: esper.Processor | None = None

    def install(self) -> None:
        """Into the current world, where `esper.process(elapsed_s)` then makes one frame."""
        for place, processor in enumerate(self):
            if processor is not None:
                esper.add_processor(processor, priority=-place)
