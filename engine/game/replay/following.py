"""Which aircraft a replay follows."""

import esper
from esper import add_component, component_for_entity

from engine.game.replay.components import Followed
from engine.game.replay.scrubbing import MARKED
from engine.recording.format import is_away
from engine.recording.reader import Recording
from systems.render.picture import Picture


def follow(replay: int, slot: int, chosen_slot: int | None = None) -> None:
    """With `chosen_slot`, only until that one is there to be followed."""
    recording = component_for_entity(replay, Recording)
    picture, pilots = component_for_entity(replay, Picture), recording.header.pilots
    picture.slot, picture.name = slot, pilots[slot] if pilots else recording.bundles[slot].name
    events = tuple(event for event in recording.events if event.slot == slot)
    marks = tuple(event for event in events if event.kind in MARKED)
    fates = tuple(event for event in events if event.kind in ("crash", "takeoff", "launch"))
    chosen_slot = slot if chosen_slot is None else chosen_slot
    add_component(replay, Followed(chosen_slot, events, marks, fates))


class FollowProcessor(esper.Processor):
    """In a match, the chosen aircraft may have left, or be yet to come."""

    def process(self, elapsed_s: float) -> None:
        for replay, (followed, picture) in esper.get_components(Followed, Picture):
            if picture.pilots and (frame := picture.frame):
                chosen = followed.chosen_slot
                slots = (*range(chosen, len(picture.pilots)), *range(chosen))
                slot = next((slot for slot in slots if not is_away(frame, slot)), None)
                if slot is None:
                    picture.frame = None
                elif slot != picture.slot:
                    follow(replay, slot, chosen)
