"""Makes errors happen in the real game, and prints what the player saw after each.

The arguments are the name of a script, and then the command line.
"""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from aircraft import edits
from engine.game.flight import Flight
from engine.game.hangar.tree import Tree
from engine.game.replay import Replay
from engine.hangar.workbench import Workbench
from engine.net.client import Client
from engine.recording.writer import Spool
from systems.render.graphics.instancing import never_cull
from systems.render.hud.view import Hud
from systems.render.menu.view import MenuView
from systems.render.ui.shapes import quad
from tests.engine.game.puppet import FRAME_S, Puppet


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


def spoil_drawing(puppet):
    """With a shader that lacks its inputs."""
    entity = quad(puppet.window.scene, "plate")
    entity.clear_shader_input("plate")
    never_cull(entity)


def colours(puppet):
    pixels = puppet.window.app.win.get_screenshot().get_ram_image_as("RGBA")
    return len(np.unique(np.frombuffer(pixels, np.uint32)))


def read_the_page(puppet, name):
    """With a key hammered at first, as it might be in flight."""
    yield from puppet.wait_for("error")
    for _ in range(5):
        yield from puppet.press("space")
    yield from puppet.wait(1)
    assert puppet.state == "error"
    rows = [row.label for row in puppet.menu.rows]
    puppet.seen[name] = {"rows": rows, "page_colours": colours(puppet)}


def go_on(puppet, name, label="Go to the menu", state="menu"):
    yield from puppet.choose(label)
    yield from puppet.wait_for(state)
    puppet.seen[name]["later_colours"] = colours(puppet)


def fly_for_a_while(puppet):
    """From the menu, or from the start."""
    if puppet.state == "menu":
        yield from puppet.choose("Fly")
    yield from puppet.wait_for("ready")
    yield from puppet.press("space")
    yield from puppet.wait(0.5)


def suffer(puppet, name, *faults):
    """They last until the page has been read."""
    flight = puppet.game.flight
    with ExitStack() as stack:
        for fault in faults:
            stack.enter_context(fault)
        yield from read_the_page(puppet, name)
    puppet.seen[name]["flown_s"] = flight.simulation.time_s
    yield from go_on(puppet, name)


def in_flight(puppet):
    yield from fly_for_a_while(puppet)
    yield from suffer(puppet, "flight", failing(Flight, "describe"))


def in_the_physics(puppet):
    """In the frame's last step, and when a snapshot is due."""

    def is_due(flight, sticks):
        return len(sticks) == 1 and flight.simulation.time_s > 0.97

    yield from fly_for_a_while(puppet)
    yield from suffer(
        puppet,
        "physics",
        failing(Flight, "run", is_due),
        patch("engine.recording.writer._SNAPSHOT_S", 0.5),
    )


def in_drawing(puppet):
    yield from fly_for_a_while(puppet)
    spoil_drawing(puppet)
    yield from suffer(puppet, "drawing")


def in_a_lesson(puppet):
    yield from puppet.choose("Lessons")
    yield from puppet.press("enter")
    yield from puppet.until(lambda: hasattr(puppet.screen, "course"))
    yield from puppet.wait(3 * FRAME_S)
    yield from puppet.press("space")
    yield from puppet.wait(0.5)
    yield from suffer(puppet, "lesson", failing(Hud, "show"))


def in_a_replay(puppet):
    yield from fly_for_a_while(puppet)
    yield from puppet.press("enter")
    yield from puppet.wait_for("replay")
    yield from suffer(puppet, "replay", failing(Replay, "advance"))


def in_the_menu(puppet):
    yield from fly_for_a_while(puppet)
    yield from puppet.press("escape")
    yield from puppet.wait_for("menu")
    puppet.menu.open(replace(puppet.menu.page, tick=fail))
    yield from suffer(puppet, "menu")


def in_a_match(puppet):
    yield from puppet.choose("Fly together", "Host a match")
    yield from fly_for_a_while(puppet)
    gathering = puppet.screen.gathering
    yield from puppet.until(lambda: puppet.screen.picture.flown_s and gathering.client.frame)
    with failing(Client, "listen"):
        yield from read_the_page(puppet, "match")
    puppet.seen["match"]["host_has_ended"] = gathering.host.process.poll() is not None
    yield from go_on(puppet, "match")


def in_the_hangar(puppet):
    """Twice, since ImGui must get over a frame that was left open."""
    for name, label in (("hangar", "Go to the menu"), ("hangar again", "Set the draft aside")):
        yield from puppet.choose("Hangar")
        yield from puppet.wait_for("hangar")
        if name == "hangar":
            puppet.screen.editing.edit(edits.set_span, 1.75)
        with failing(Tree, "show"):
            yield from read_the_page(puppet, name)
        yield from go_on(puppet, name, label)
        workbench = Workbench("trainer")
        revisions = [revision.label for revision in workbench.history.revisions()]
        puppet.seen[name] |= {"has_draft": workbench.is_changed, "revisions": revisions}


def in_every_frame(puppet):
    """Of one aircraft, which the player has chosen."""
    with failing(Hud, "show", lambda *_: puppet.loop.settings.now.flight.aircraft == "glider"):
        yield from puppet.choose("Aircraft", "Glider")
        yield from read_the_page(puppet, "repeating")
        yield from puppet.choose("Go to the menu")
        yield from puppet.wait(FRAME_S)
        yield from read_the_page(puppet, "repeating")
        yield from go_on(puppet, "repeating", "Try the usual choices")


def on_a_full_disk(puppet):
    yield from puppet.choose("Fly")
    yield from puppet.wait_for("flying")
    yield from puppet.press("w", 0.5)
    with (
        patch.object(Spool, "_save", lambda spool: spool._stop("No space left on device")),
        failing(Flight, "describe"),
    ):
        yield from read_the_page(puppet, "full disk")
    yield from puppet.choose("Quit")
    yield from puppet.wait(1)
    raise AssertionError("It has not quit.")


def everywhere(puppet):
    for script in (
        *(in_flight, in_the_physics, in_drawing, in_a_lesson, in_a_replay, in_the_menu),
        *(in_a_match, in_the_hangar, in_every_frame, on_a_full_disk),
    ):
        yield from script(puppet)


def in_the_viewer(puppet):
    yield from puppet.wait_for("replay")
    spoil_drawing(puppet)
    yield from read_the_page(puppet, "viewer")
    yield from go_on(puppet, "viewer", "Start again", "replay")


def when_timed(puppet):
    yield from puppet.until(lambda: (puppet.screen.picture.flown_s or 0) > 0.3)
    spoil_drawing(puppet)
    yield from puppet.wait(2)


def when_filming(puppet):
    spoil_drawing(puppet)
    yield from puppet.wait(2)


def with_no_way_on(puppet):
    yield from fly_for_a_while(puppet)
    with failing(MenuView, "show"):
        yield from puppet.wait(2)


def slowly_in_a_lesson(puppet):
    """No error, but frames that take a second each, as on a busy machine."""
    yield from puppet.wait_for("flying")
    yield from puppet.press("escape")
    yield from puppet.wait_for("menu")
    yield from puppet.choose("Lessons")
    yield from puppet.press("enter")
    yield from puppet.until(lambda: hasattr(puppet.screen, "course"))
    for _ in range(100):
        puppet.now_s += 1
        puppet.loop.keys.lose_focus()
        yield
        puppet.seen.setdefault("holds", []).append(puppet.screen.hold and puppet.screen.hold.name)
        puppet.seen["flown_s"] = puppet.screen.simulation.time_s


def into_a_dogfight(puppet):
    """No error. Its opponents start too far off to be animated in every frame."""
    yield from puppet.wait_for("ready")
    yield from puppet.press("escape")
    yield from puppet.wait_for("menu")
    yield from puppet.choose("Challenges", "Dogfight")
    yield from puppet.until(lambda: hasattr(puppet.screen, "course"))
    yield from fly_for_a_while(puppet)
    simulation = puppet.screen.simulation
    puppet.seen |= {"aircraft": len(simulation.bundles), "flown_s": simulation.time_s}


if __name__ == "__main__":
    Puppet().run(globals()[sys.argv[1]], *sys.argv[2:])
