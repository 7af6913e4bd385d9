"""The processors that end every screen's frame, by showing its `Picture`."""

from typing import NamedTuple

import esper

from systems.render.debris import DebrisProcessor
from systems.render.picture import Picture, Subject


class Drawing(NamedTuple):
    """They are slow to make, so screens that show the same subject share them."""

    subject: Subject
    camera: esper.Processor | None = None
    render: esper.Processor | None = None
    audio: esper.Processor | None = None

    def install(self) -> None:
        """Into the current world: after its own processors, and in place of any of their kind."""
        for screen, _ in esper.get_component(Picture):
            esper.add_component(screen, self.subject)
        in_order = (DebrisProcessor(), self.camera, self.render, self.audio)
        for place, processor in enumerate(in_order, 1):
            if processor is not None:
                esper.remove_processor(type(processor))
                esper.add_processor(processor, priority=-place)
