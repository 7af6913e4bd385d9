"""Steps the real game frame by frame, and prints what it saw. Ursina needs a process to itself."""

import gc
import json
import sys
from contextlib import closing
from pathlib import Path

import esper
import numpy as np
from matplotlib.image import imread
from panda3d.core import load_prc_file_data

from engine.game.game import Game
from engine.game.loop import open_loop
from engine.game.outing import Library
from engine.game.pages.placing import SIZE
from engine.game.settings import Places, open_settings
from engine.simulation import Simulation
from systems.input.menu_input import Command
from systems.render.preferences import Instruments


class Player:
    def __init__(self, loop, game):
        self.loop, self.game, self.screen = loop, game, game.flight
        self.set = loop.settings.change

    def play(self, frames=1, *keys):
        for key in keys:
            self.loop.keys.press(key)
        for _ in range(frames):
            self.loop.make_frame(self.screen, 0.1)
        for key in keys:
            self.loop.keys.release(key)

    def look(self):
        self.play()
        self.loop.window.draw()
        self.loop.window.save_screenshot(path := Path(sys.argv[1]) / "look.png")
        return imread(path)

    def open_menu(self):
        self.screen = self.game.open_menu()
        self.play()

    def choose(self, *labels):
        menu = self.game.menu
        for label in labels:
            assert label in [row.label for row in menu.rows], label
            while menu.rows[menu.focus].label != label:
                menu.obey(Command.DOWN)
            menu.obey(Command.ACCEPT)
            self.play()

    def fly(self, **choices):
        self.open_menu()
        for key, value in choices.items():
            self.set(f"flight.{key}", value)
        self.leave_menu()

    def leave_menu(self):
        assert self.game.leave_menu(), self.game.problem
        self.screen = self.game.flight
        self.play()


def hashes(player):
    found = []
    for quality, view, is_on in (
        ("low", "pilot", False),
        ("high", "fpv", True),
        ("low", "orbit", True),
    ):
        player.set("graphics.quality", quality)
        player.set("graphics.megapixels", 0.1 if is_on else None)
        player.set("views.view", view)
        for key in Instruments.model_fields.keys() - {"units"}:
            player.set(f"instruments.{key}", is_on)
        player.game.flight.reset()
        player.play(1, "x")
        player.game.flight.reset()
        player.play(20, "w")
        player.look()
        found.append((player.game.flight.simulation.state_hash(), player.loop.window.film.pixels))
    player.set("graphics.megapixels", None)
    player.set("views.view", "pilot")
    player.set("instruments", Instruments())
    return found


def far_spans_px(player):
    """How wide a stretch of the picture changes if the aircraft, 200 spans away, is hidden."""
    player.fly(start="air", places={"flat": Places(start_m=(0, 0), pilot_m=(-275, 0))})
    spans = []
    for zoom, inset in ((True, "off"), (False, "auto")):
        player.set("views.zoom", zoom)
        player.set("views.inset", inset)
        player.play(20)
        shown, aircraft = player.look(), player.loop.window.scene.find("**/aircraft")
        aircraft.hide()
        columns = np.flatnonzero((np.abs(player.look() - shown) > 0.05).any(axis=(0, 2)))
        aircraft.show()
        spans.append(int(np.ptp(columns[columns > 1000] if inset == "auto" else columns)))
    return spans


def placed(player):
    player.open_menu()
    player.choose("Start", "As usual for the field")
    chart = player.game.menu.page.panel
    chart.half_width_m = 100
    chart.click((SIZE / 4, 0), "left")
    chart.click((0, -SIZE / 8), "right")
    player.look()
    player.choose("Move the pilot")
    player.game.menu.obey(Command.RIGHT)
    player.leave_menu()
    picture = player.screen.picture
    return picture.frame.pose(0).position_m[:2], picture.shot.eye_m[:2]


def inventory(player):
    window = player.loop.window
    player.look()
    gc.collect()
    return {
        "nodes": [
            root.find_all_matches("**").get_num_paths() for root in (window.scene, window.screen)
        ],
        "buffers": len(window.app.graphicsEngine.windows),
        "textures": window.app.win.gsg.prepared_objects.get_num_prepared_textures(),
        "simulations": sum(isinstance(thing, Simulation) for thing in gc.get_objects()),
        "worlds": len(esper.list_worlds()),
    }


def rounds(player):
    found = []
    for _ in range(3):
        for aircraft, hour in (("Glider", 8), ("Trainer", 12)):
            player.open_menu()
            player.choose("Aircraft", aircraft)
            player.set("flight.weather.hour", hour)
            player.play(5)
            player.look()
            player.leave_menu()
            assert player.screen.picture.name == aircraft
            counts = inventory(player)
        found.append(counts)
    return found


def pages(player):
    """Opens and draws each that the first page or the settings lead to."""
    player.open_menu()
    menu, titles = player.game.menu, []
    for first in ((), ("Settings",)):
        player.choose(*first)
        for label in [row.label for row in menu.rows if row.label not in ("Fly", "Quit")]:
            player.choose(label)
            player.loop.window.draw()
            titles.append(menu.page.title)
            menu.back()
    player.leave_menu()
    return titles


def frame_caps_s(player):
    player.set("graphics.frames_per_s", 50)
    player.set("graphics.idle_frames_per_s", 10)
    found = []
    for frames, keys in ((30, ()), (1, ("j",)), (30, ("space",))):
        player.play(frames, *keys)
        found.append(player.loop.shortest_frame_s(player.screen))
    return found


def main():
    load_prc_file_data("", "gl-version 3 2")  # the core profile, which is all that macOS offers
    settings = open_settings({"flight.field": "flat"})
    settings.change("flight.weather.turbulence", "moderate")
    with open_loop(settings, is_timed=True) as loop, closing(Game(loop, Library())) as game:
        player = Player(loop, game)
        checks = (hashes, far_spans_px, placed, rounds, pages, frame_caps_s)
        seen = {check.__name__: check(player) for check in checks}
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
