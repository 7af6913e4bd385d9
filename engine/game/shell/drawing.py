"""The processors that end every screen's frame, by showing its `Picture`."""

from typing import NamedTuple

import esper


class Drawing(NamedTuple):
    """They are slow to make, so screens that show the same world share them."""

    camera: esper.Processor | None = None
    render: esper.Processor | None = None
    audio: esper.Processor | None = None

    def install(self) -> None:
        """Into the current world: after its own processors, and in place of any of their kind."""
        for place, processor in enumerate(self, 1):
            if processor is not None:
                esper.remove_processor(type(processor))
                esper.add_processor(processor, priority=-place)
