"""Makes errors happen in the real game, and prints what the player saw after each.

The arguments are the name of a script, and then the command line.
"""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from aircraft.edits.geometry import set_span
from engine.game.flight import stepping
from engine.game.flight.components import Hold
from engine.game.hangar.tree import Tree
from engine.game.match.session import MatchSession
from engine.game.replay.transport import PlaybackProcessor
from engine.hangar.workbench import Workbench
from engine.lessons.course import Course
from engine.net.client.client import Client
from engine.recording.writer import Spool
from systems.input.keys import Keys
from systems.render.graphics.instancing import never_cull
from systems.render.hud.view import Hud
from systems.render.menu.view import MenuView
from systems.render.ui.shapes import quad
from tests.engine.game.driver import FRAME_S, Driver


def fail(*_):
    raise RuntimeError(f"A planted error: {Path.home() / 'my private.json'}")


@contextmanager
def failing(kind, method, when=lambda *_: True):
    """It does its work first, so that the error leaves things half done."""

    def call(*arguments, original=getattr(kind, method)):  # noqa: B008
        result = original(*arguments)
        return fail() if when(*arguments) else result

    with patch.object(kind, method, call):
        yield


def spoil_drawing(driver):
    """With a shader that lacks an input. It is a copy, since one that fails never draws again."""
    entity = quad(driver.window.scene, "plate", IS_A_COPY=1)
    entity.clear_shader_input("plate")
    never_cull(entity)


def colours(driver):
    pixels = driver.window.app.win.get_screenshot().get_ram_image_as("RGBA")
    return len(np.unique(np.frombuffer(pixels, np.uint32)))


def read_the_page(driver, name):
    """With a key hammered at first, as it might be in flight."""
    yield from driver.wait_for("error")
    for _ in range(5):
        yield from driver.press("space")
    yield from driver.wait(1)
    assert driver.state == "error"
    rows = [row.label for row in driver.menu.rows]
    driver.seen[name] = {"rows": rows, "page_colours": colours(driver)}


def go_on(driver, name, label="Go to the menu", state="menu"):
    yield from driver.choose(label)
    yield from driver.wait_for(state)
    driver.seen[name]["later_colours"] = colours(driver)


def fly_for_a_while(driver):
    """From the menu, or from the start."""
    if driver.state == "menu":
        yield from driver.choose("Fly")
    yield from driver.wait_for("ready")
    yield from driver.press("space")
    yield from driver.wait(0.5)


def suffer(driver, name, *faults):
    """They last until the page has been read."""
    flight = driver.game.flight
    with ExitStack() as stack:
        for fault in faults:
            stack.enter_context(fault)
        yield from read_the_page(driver, name)
    driver.seen[name]["flown_s"] = flight.simulation.time_s
    yield from go_on(driver, name)


def in_flight(driver):
    yield from fly_for_a_while(driver)
    yield from suffer(driver, "flight", failing(Keys, "legend"))


def in_the_physics(driver):
    """In the frame's last step, and when a snapshot is due."""

    def is_due(flight, simulation, sticks):
        return len(sticks) == 1 and simulation.time_s > 0.97

    yield from fly_for_a_while(driver)
    yield from suffer(
        driver,
        "physics",
        failing(stepping, "_run", is_due),
        patch("engine.recording.writer._SNAPSHOT_S", 0.5),
    )


def in_drawing(driver):
    yield from fly_for_a_while(driver)
    spoil_drawing(driver)
    yield from suffer(driver, "drawing")


def in_a_lesson(driver):
    yield from driver.choose("Lessons")
    yield from driver.press("enter")
    yield from driver.until(lambda: driver.screen.get(Course))
    yield from driver.wait(3 * FRAME_S)
    yield from driver.press("space")
    yield from driver.wait(0.5)
    yield from suffer(driver, "lesson", failing(Hud, "show"))


def in_a_replay(driver):
    yield from fly_for_a_while(driver)
    yield from driver.press("enter")
    yield from driver.wait_for("replay")
    yield from suffer(driver, "replay", failing(PlaybackProcessor, "process"))


def in_the_menu(driver):
    yield from fly_for_a_while(driver)
    yield from driver.press("escape")
    yield from driver.wait_for("menu")
    driver.menu.open(replace(driver.menu.page, tick=fail))
    yield from suffer(driver, "menu")


def in_a_match(driver):
    yield from driver.choose("Fly together", "Host a match")
    yield from fly_for_a_while(driver)
    session = driver.screen[MatchSession]
    yield from driver.until(lambda: driver.screen.picture.flown_s and session.client.frame)
    with failing(Client, "listen"):
        yield from read_the_page(driver, "match")
    driver.seen["match"]["host_has_ended"] = session.host.process.poll() is not None
    yield from go_on(driver, "match")


def in_the_hangar(driver):
    """Twice, since ImGui must get over a frame that was left open."""
    for name, label in (("hangar", "Go to the menu"), ("hangar again", "Set the draft aside")):
        yield from driver.choose("Hangar")
        yield from driver.wait_for("hangar")
        if name == "hangar":
            driver.screen.editing.edit(set_span, 1.75)
        with failing(Tree, "show"):
            yield from read_the_page(driver, name)
        yield from go_on(driver, name, label)
        workbench = Workbench("trainer")
        revisions = [revision.label for revision in workbench.history.revisions()]
        driver.seen[name] |= {"has_draft": workbench.is_changed, "revisions": revisions}


def in_every_frame(driver):
    """Of one aircraft, which the player has chosen."""
    with failing(Hud, "show", lambda *_: driver.loop.settings.now.flight.aircraft == "glider"):
        yield from driver.choose("Aircraft", "Glider")
        yield from read_the_page(driver, "repeating")
        yield from driver.choose("Go to the menu")
        yield from driver.wait(FRAME_S)
        yield from read_the_page(driver, "repeating")
        yield from go_on(driver, "repeating", "Try the usual choices")


def on_a_full_disk(driver):
    yield from driver.choose("Fly")
    yield from driver.wait_for("flying")
    yield from driver.press("w", 0.5)
    with (
        patch.object(Spool, "_save", lambda spool: spool._stop("No space left on device")),
        failing(Keys, "legend"),
    ):
        yield from read_the_page(driver, "full disk")
    yield from driver.choose("Quit")
    yield from driver.wait(1)
    raise AssertionError("It has not quit.")


def everywhere(driver):
    for script in (
        *(in_flight, in_the_physics, in_drawing, in_a_lesson, in_a_replay, in_the_menu),
        *(in_a_match, in_the_hangar, in_every_frame, on_a_full_disk),
    ):
        yield from script(driver)


def in_the_viewer(driver):
    yield from driver.wait_for("replay")
    spoil_drawing(driver)
    yield from read_the_page(driver, "viewer")
    yield from go_on(driver, "viewer", "Start again", "replay")


def when_timed(driver):
    yield from driver.until(lambda: (driver.screen.picture.flown_s or 0) > 0.3)
    spoil_drawing(driver)
    yield from driver.wait(2)


def when_filming(driver):
    spoil_drawing(driver)
    yield from driver.wait(2)


def with_no_way_on(driver):
    yield from fly_for_a_while(driver)
    with failing(MenuView, "show"):
        yield from driver.wait(2)


def slowly_in_a_lesson(driver):
    """No error, but frames that take a second each, as on a busy machine."""
    yield from driver.wait_for("flying")
    yield from driver.press("escape")
    yield from driver.wait_for("menu")
    yield from driver.choose("Lessons")
    yield from driver.press("enter")
    yield from driver.until(lambda: driver.screen.get(Course))
    for _ in range(100):
        driver.now_s += 1
        driver.loop.keys.lose_focus()
        yield
        driver.seen.setdefault("holds", []).append((hold := driver.screen.get(Hold)) and hold.name)
        driver.seen["flown_s"] = driver.screen.simulation.time_s


def into_a_dogfight(driver):
    """No error. Its opponents start too far off to be animated in every frame."""
    yield from driver.wait_for("ready")
    yield from driver.press("escape")
    yield from driver.wait_for("menu")
    yield from driver.choose("Challenges", "Dogfight")
    yield from driver.until(lambda: driver.screen.get(Course))
    yield from fly_for_a_while(driver)
    simulation = driver.screen.simulation
    driver.seen |= {"aircraft": len(simulation.bundles), "flown_s": simulation.time_s}


if __name__ == "__main__":
    Driver().run(globals()[sys.argv[1]], *sys.argv[2:])
