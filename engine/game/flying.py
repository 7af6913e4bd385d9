"""The game proper: a flight, and its replay at the touch of a key."""

from contextlib import closing
from pathlib import Path

from aircraft.bundle import Bundle
from aircraft.dolly import ready_for
from components.base.errors import InputError
from components.field import FlyingField
from components.start import Start
from engine.game.flight import Flight, Hold
from engine.game.game import Game
from engine.game.loading import Loading
from engine.game.loop import Loop, open_loop
from engine.game.processors import schedule_flight
from engine.game.replay import Replay
from engine.game.screen import still_world
from engine.schedule import Schedule
from engine.simulation import Simulation
from engine.world import World
from systems.render.picture import Picture

_LEAD_IN_S = 1.0  # a replay skips the wait on the ground, but for this much


def fly(
    bundle: Bundle,
    field: FlyingField,
    start_mode: str | None,
    view: str,
    record: Path | None,
    seconds: float | None,
    screenshot: Path | None,
    has_damage: bool,
) -> dict[str, float] | None:
    has_wheels = any(entity.wheel for entity in bundle.entities)
    start = Start.model_validate({"mode": start_mode or ("ground" if has_wheels else "hand")})
    bundle = ready_for(start, bundle)
    with open_loop(is_timed=seconds is not None) as loop:
        loading = Loading()
        drawing = loop.drawing(still_world([bundle], field))
        loading.wait(loop, drawing, bundle.name)
        simulation = Simulation([bundle], field, has_damage=has_damage)
        flight = Flight(
            simulation,
            Picture(bundle.name, view),
            loop.keys,
            start,
            record,
            seconds,
            loop.controllers,
        )
        with closing(flight):
            schedule_flight(flight, drawing)
            game = Game(loop, loop.settings, flight)
            while loop.run(flight) and (
                game.show_menu(drawing)
                if flight.wants_menu
                else _watch_replay(loop, flight, drawing)
            ):
                loop.keys.take_focus_loss()  # the flight is paused already, or over
        if screenshot:
            loop.window.save_screenshot(screenshot)
        return None if seconds is None else loop.pace()


def _watch_replay(loop: Loop, flight: Flight, drawing: Schedule) -> bool:
    """Returns whether the player went back to the flight."""
    try:
        recording = flight.logbook.so_far()
    except InputError as error:
        flight.complaint = f"There is no replay. {error}"
        return True
    if flight.picture.is_wrecked:
        flight.sticks.let_go()
    else:
        flight.pause(Hold.PLAYER)
    live = flight.picture
    picture = Picture(live.name, live.view, shows_keys=live.shows_keys)
    replay = Replay(World(), picture, loop.keys, recording)
    picture.legend = ((loop.keys.worded("{REPLAY}"), "back to the flight"), *picture.legend)
    picture.notice = ""  # a file that is still being written looks cut short
    replay.seek((flight.stirred_s or 0.0) - _LEAD_IN_S)
    replay.schedule(drawing)
    is_back = loop.run(replay)
    live.view, live.shows_keys = picture.view, picture.shows_keys
    return is_back
