"""Looking closer than the track can: single steps and force arrows, which need the physics."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import esper
from esper import (
    add_component,
    component_for_entity,
    has_component,
    try_component,
    try_remove_component,
)

from components.base.errors import InputError
from components.flight.rate import FRAMES_PER_S
from engine.game.replay.components import Message, Playhead
from engine.game.shell.screen import add_components
from engine.recording.reader import Recording
from systems.render.picture import Picture

if TYPE_CHECKING:
    from engine.game.replay.resimulation import Resimulation


@dataclass
class Inspection:
    """It is added when it is first wanted, since its module loads the physics."""

    resimulation: "Resimulation"
    shows_forces: bool = False
    stepped_s: float | None = None
    """The time that a step of the physics came to."""


@dataclass(frozen=True)
class CannotInspect:
    reason: str


def step(replay: int, way: int) -> None:
    """By one step of the physics if that is the recording's, or else by one of its frames."""
    inspection, playhead = _inspect(replay), component_for_entity(replay, Playhead)
    each_s = (
        component_for_entity(replay, Recording).header.step_s if inspection else 1 / FRAMES_PER_S
    )
    playhead.seek((round(playhead.time_s / each_s) + way) * each_s)
    playhead.is_playing = False
    if inspection:
        inspection.stepped_s = playhead.time_s


def toggle_forces(replay: int) -> None:
    inspection, slot = _inspect(replay), component_for_entity(replay, Picture).slot
    if inspection is None:
        path = component_for_entity(replay, Recording).path
        reason = component_for_entity(replay, CannotInspect).reason.removeprefix(f"{path}: ")
        text = f"There are no force arrows, since this recording {reason}"
    elif not (inspection.shows_forces or inspection.resimulation.has_strips(slot)):
        text = "There are no force arrows, since this aircraft has no wing strips."
    else:
        inspection.shows_forces = not inspection.shows_forces
        text = "The air's force for each metre of span. Red is stalled." * inspection.shows_forces
    add_component(replay, Message(text))


def stop_inspecting(replay: int) -> None:
    if inspection := try_remove_component(replay, Inspection):
        inspection.resimulation.close()


def _inspect(replay: int) -> Inspection | None:
    if not (has_component(replay, Inspection) or has_component(replay, CannotInspect)):
        from engine.game.replay.resimulation import Resimulation

        try:
            add_component(replay, Inspection(Resimulation(component_for_entity(replay, Recording))))
        except InputError as error:
            add_component(replay, CannotInspect(str(error)))
    return try_component(replay, Inspection)


class InspectionProcessor(esper.Processor):
    """Adds the force arrows, and after a step shows the physics' frame in place of the track's."""

    def process(self, elapsed_s: float) -> None:
        replays = esper.get_components(Inspection, Playhead, Recording, Picture)
        for replay, (inspection, playhead, recording, picture) in replays:
            shown_step = round(playhead.time_s / recording.header.step_s)
            try:
                if inspection.shows_forces:
                    picture.forces = inspection.resimulation.forces(shown_step, picture.slot)
                if inspection.stepped_s == playhead.time_s:
                    picture.frame = inspection.resimulation.frame(shown_step)
            except InputError as error:
                stop_inspecting(replay)
                add_components(replay, CannotInspect(str(error)), Message(str(error)))
