"""Runs the real command line, with a script that acts between the frames of its window.

A script is a generator, and each `yield` lets one frame be drawn. The game's clock moves by a
fixed amount in each, so a busy machine changes nothing.
"""

import json
import sys
import time
import traceback
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

from engine import cli
from engine.game import turns
from engine.game.shell import error_page, loop
from systems.render.graphics.window import Window
from systems.render.menu.state import Menu

FRAME_S = 0.05
_PATIENCE_S = 90


class Driver:
    def __init__(self):
        self.window = self.loop = self.screen = self.game = self.menu = None
        self.now_s = 0.0
        self.seen = {}
        """It is printed as JSON at the end."""

    def run(self, script, *arguments):
        """The window closes when the script ends."""
        acts = script(self)

        def draw(window, draw=Window.draw):
            if self.is_worth_drawing():
                draw(window)
            self.window, self.now_s = window, self.now_s + FRAME_S
            try:
                if self.screen:
                    next(acts)
            except StopIteration:
                window.close()
            except Exception:
                sys.exit(traceback.format_exc())  # or the game would take it for its own

        def now_s():
            return self.now_s

        clock = SimpleNamespace(perf_counter=now_s, monotonic=now_s, sleep=lambda _: None)
        with ExitStack() as stack:
            for change in (
                patch.object(sys, "argv", ["propwash", *map(str, arguments)]),
                patch.object(loop, "time", clock),
                patch.object(error_page, "time", clock),
                patch.object(Window, "draw", draw),
                self._noting(loop.Loop, "make_frame", "loop", "screen"),
                self._noting(turns, "play", "game"),
                self._noting(Menu, "update", "menu"),
            ):
                stack.enter_context(change)
            stack.callback(lambda: print(json.dumps(self.seen)))
            cli.main()

    def is_worth_drawing(self):
        return True

    def _noting(self, kind, method, *names):
        def call(*arguments, original=getattr(kind, method), **options):  # noqa: B008
            vars(self).update(zip(names, arguments))
            return original(*arguments, **options)

        return patch.object(kind, method, call)

    @property
    def state(self):
        return self.window.title.split(" - ")[-1]

    def send(self, event, *values):
        self.window.app.messenger.send(event, list(values))

    def wait(self, seconds):
        for _ in range(round(seconds / FRAME_S)):
            yield

    def until(self, condition):
        deadline_s = time.monotonic() + _PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s, f"gave up; the game says {self.state!r}"
            yield

    def wait_for(self, state):
        yield from self.until(lambda: self.state == state)
        yield from self.wait(3 * FRAME_S)  # a screen hears nothing until it has been drawn

    def press(self, key, seconds=FRAME_S):
        self.send("buttonDown", key)
        yield from self.wait(seconds)
        self.send("buttonUp", key)

    def choose(self, *labels):
        """With the keys, the row with each of those labels in turn."""
        for label in labels:
            while self.menu.rows[self.menu.focus].label != label:
                assert label in [row.label for row in self.menu.rows], self.menu.rows
                yield from self.press("arrow_down")
            yield from self.press("enter")
