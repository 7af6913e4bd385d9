"""The processor that says which parts are `Debris`, for the renderer and the sound to query.

It reads only the frame being shown, so a flight, a rewind, a replay and a match are all alike.
"""

import esper
import numpy as np

from components.debris import Debris
from components.flight.frame import Frame
from components.structure.part import Part
from systems.render.picture import Picture, Subject


class DebrisProcessor(esper.Processor):
    def process(self, elapsed_s: float) -> None:
        for _, (picture, subject) in esper.get_components(Picture, Subject):
            if picture.frame:
                with subject.world:
                    mark_debris(picture.frame)
            if ghost := picture.ghost:
                with ghost.world:
                    mark_debris(ghost.frame)


def mark_debris(frame: Frame) -> None:
    """Makes the current world's `Debris` agree with the frame."""
    wanted = _debris_by_part(frame)
    marked = {
        (part.slot, part.index): debris for _, (part, debris) in esper.get_components(Part, Debris)
    }
    if marked == wanted:
        return
    for entity, part in esper.get_component(Part):
        if debris := wanted.get((part.slot, part.index)):
            esper.add_component(entity, debris)
        else:
            esper.try_remove_component(entity, Debris)


def _debris_by_part(frame: Frame) -> dict[tuple[int, int], Debris]:
    """Pieces that are joined have their body's pose, so any other pose is that of debris."""
    layout, poses = frame.layout, frame.record["poses"]
    joined = poses.take(layout.flown_pieces, axis=0)
    if joined.tobytes() == poses.tobytes():  # as in nearly every frame
        return {}
    is_apart = (poses != joined).any(axis=1)
    pieces: dict[tuple[int, int], list[int]] = {}
    for piece in np.flatnonzero(is_apart).tolist():
        ref = layout.pieces[piece]
        pieces.setdefault((ref.slot, ref.part), []).append(piece)
    return {part: Debris(tuple(own)) for part, own in pieces.items()}
