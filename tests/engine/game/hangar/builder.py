"""Works the hangar with the mouse and the keyboard, finding each widget by its label."""

import json
import time
from pathlib import Path

SPY = Path(__file__).with_name("spy.py")


class Builder:
    def __init__(self, desktop):
        self.desktop, self._path = desktop, desktop.folder / "seen.json"

    def start(self, *arguments, profile="usual"):
        self._path.unlink(missing_ok=True)
        self.desktop.start(profile, self._path, *arguments, program=SPY)
        self.wait(lambda: self.desktop.state in ("hangar", "flying"))
        self.desktop.focus()
        self._window = self.desktop.window

    @property
    def seen(self):
        nothing = {"frame": 0, "places": {}, "texts": []}
        return json.loads(self._path.read_text()) if self._path.exists() else nothing

    def part(self, name):
        return next(part for part in self.seen["source"]["entities"] if part["id"] == name)

    def wait(self, condition):
        self.desktop.wait(condition, resumes=False)

    def read(self, words):
        """Waits until they are on the screen."""
        self.wait(lambda: any(words in text for text in self.seen["texts"]))

    def do(self, *commands, frames=2):
        """ImGui takes one change of a key or a button in each frame."""
        self.desktop.xdotool(*commands)
        last = self.seen["frame"] + frames
        deadline_s = time.monotonic() + 1
        while self.seen["frame"] <= last and time.monotonic() < deadline_s:
            time.sleep(0.01)
        self.wait(lambda: self.seen["frame"] > last or self.desktop.state != "hangar")

    def look(self, name):
        self.do("mousemove_relative", 0, 0, frames=3)  # the screen is some frames behind
        return self.desktop.look(name)

    def place(self, label, which=0):
        def found():
            places = self.seen["places"]
            return places.get(label) or next((places[n] for n in places if label in n), None)

        self.wait(found)
        return found()[which]

    def point(self, x, y):
        self.do("mousemove", "--window", self._window, round(x), round(y), frames=1)

    def click_at(self, x, y):
        self.point(x, y)
        self.do("click", 1, frames=2)

    def click(self, *labels, which=0):
        for label in labels:
            pointed = None
            while pointed != (place := self.place(label, which)):  # a panel may yet be settling
                self.point(*(pointed := place))
            self.do("click", 1, frames=2)

    def drag(self, start, end):
        self.point(*start)
        self.do("mousedown", 1)
        self.point(*end)
        self.do("mouseup", 1)

    def enter(self, label, text):
        self.click(label)
        self.desktop.xdotool("type", "--delay", 1, "--", text)
        self.do("key", "Return", frames=len(text) + 3)
