"""The replay viewer on its own."""

from pathlib import Path

from engine.game.loop import open_loop
from engine.game.replay import Replay
from engine.game.screen import still_world
from engine.game.settings import open_settings
from engine.recording.reader import Recording
from systems.render.picture import Picture


def watch(recording: Recording, view: str, seconds: float | None, screenshot: Path | None) -> None:
    world = still_world(
        recording.bundles, recording.field, recording.header.wind, recording.header.seed
    )
    settings = open_settings({"views.view": view})
    with open_loop(settings, is_timed=seconds is not None) as loop:
        picture = Picture(recording.bundles[0].name, view)
        replay = Replay(world, picture, loop.keys, recording, seconds)
        picture.notice = picture.notice or settings.problem
        picture.legend = tuple(
            (key, "quit" if meaning == "menu" else meaning)
            for key, meaning in picture.legend
            if meaning != "fly from here"
        )
        replay.has_physics = False  # most watching needs none, and it may have to be compiled
        replay.schedule(drawing := loop.drawing(world))
        while loop.run(replay) and not replay.wants_menu:  # there is no flight to switch to
            if replay.wants_to_fly:
                replay.say("To take it over, run `propwash` and open it from the Flights page.")
            if replay.deferred and not replay.has_physics:
                from engine.game.loading import Loading

                Loading().wait(loop, drawing._replace(audio=None), picture.name)
                replay.has_physics = True
                replay.obey(replay.deferred)
        if screenshot:
            loop.window.save_screenshot(screenshot)
