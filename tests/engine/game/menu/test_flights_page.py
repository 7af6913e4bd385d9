"""The library's pages, with a real menu and a real flight but no window."""

from functools import partial
from types import SimpleNamespace

import pytest

from components.base.storage.locks import is_locked
from engine.game.game import Game
from engine.game.menu.pages.recordings.details import facts_of
from engine.game.menu.pages.recordings.listing import flights_page
from engine.recording import clips, library
from engine.recording.reader import Recording
from systems.input.menu_input import Command, MenuInput
from systems.render.menu.state import Menu
from tests.engine.game.flight.test_flight import play, start_flight, take_off_and_crash


class Player:
    def __init__(self):
        flight, self.watched, self.heard = start_flight(), [], MenuInput()
        take_off_and_crash(flight)
        play(flight, 4, frames_per_s=10)
        self.menu, self.flight = Menu(), flight
        self.game = SimpleNamespace(
            menu=self.menu, flight=flight, ghost=None, watch=self.watched.append
        )
        self.game.fly_beside = partial(setattr, self.game, "ghost")
        self.game.start_again = partial(Game.start_again, self.game)
        self.menu.open(flights_page(self.game))

    def frame(self):
        self.menu.update(self.heard, 0.1)
        self.heard.end_frame()

    @property
    def labels(self):
        return [row.label for row in self.menu.rows]

    def choose(self, *labels):
        for label in labels:
            self.frame()
            assert label in self.labels
            while self.labels[self.menu.focus] != label:
                self.menu.obey(Command.DOWN)
            self.menu.obey(Command.ACCEPT)
            self.frame()
        self.frame()

    def enter(self, text):
        for letter in text:
            self.heard.press({" ": "space", "\b": "backspace"}.get(letter, letter))
            self.heard.type(letter)
        self.heard.press("enter")
        self.frame()


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    player = Player()
    yield player
    player.flight.close()


def test_the_flight_just_flown_is_watched_named_exported_and_deleted(player):
    player.frame()
    row = player.menu.rows[-1]
    assert (row.label, row.value, "Flat" in row.detail) == ("Trainer", "Crashed", True)
    assert is_locked(player.flight.recorder.path)
    player.choose("Trainer", "Watch", "Rename")
    assert player.watched[0].seconds == pytest.approx(player.flight.simulation.time_s, abs=0.04)
    player.enter("../Big splasj\bh")
    kept = library.kept_folder() / "Big splash.mcap"
    assert kept.exists()

    clips.mark_clip(kept, (1.0, 2.0))
    player.choose("Export", "Telemetry", "Recording", "Part", "Telemetry")
    cut = Recording.open(library.exports_folder() / "Big splash clip.mcap")
    assert (cut.start_s, cut.seconds) == pytest.approx((1, 2))
    clip, whole = (
        (library.exports_folder() / name).read_text().splitlines()
        for name in ("Big splash clip.csv", "Big splash.csv")
    )
    assert [float(line.split(",")[0]) for line in (clip[1], clip[-1], whole[1])] == [1, 2, 0]
    player.menu.back()
    player.choose("Delete", "Cancel")
    assert kept.exists()
    player.choose("Delete", "Delete it")
    assert not kept.exists()
    assert player.menu.page.title == "Flights"
    assert "Trainer" not in player.labels  # the new flight has not begun


def test_a_friends_file_is_opened_and_is_never_changed(player, tmp_path, home):
    path = player.flight.recorder.path
    player.flight.reset()
    (tmp_path / "mail").mkdir()
    friends = path.rename(tmp_path / "mail" / "From Sam.MCAP")
    (tmp_path / "mail" / "letter.mcap").write_text("Dear pilot")
    (tmp_path / "mail" / "letter.txt").write_text("Dear pilot")
    player.choose("Open a file", "mail", "letter.mcap")
    assert player.menu.page.title == "Open a file"
    assert "letter.txt" not in player.labels
    player.choose("Type a name or a path")
    player.enter("sam")
    player.choose("Delete")
    assert player.menu.page.title == "Flight"  # and not "Delete?"
    player.choose("Save its aircraft", "Keep", "Fly beside its ghost")
    assert (home / "aircraft" / "trainer-2.json").exists()
    assert (library.kept_folder() / "From Sam.mcap").read_bytes() == friends.read_bytes()
    assert (player.game.ghost.bundles[0].name, player.menu.page) == ("Trainer", None)


def test_rows_stay_put_when_a_flight_is_kept_or_made_a_ghost(player):
    player.choose("Trainer")
    before = player.labels
    player.choose("Keep")
    assert player.labels[: len(before)] == before
    player.menu.back()
    before = player.labels
    player.game.ghost = object()
    player.frame()
    assert player.labels == before


def test_a_flight_is_titled_by_what_was_flown_where_until_it_is_named(player):
    def title():
        (flight,) = library.flights_in(library.kept_folder())
        return facts_of(flight, is_live=False).title

    player.choose("Trainer", "Keep")
    assert title() == f"Trainer at {player.flight.simulation.field.name}"
    player.choose("Rename")
    player.enter("\b" * 60 + "Maiden")
    assert title() == "Maiden"


def test_a_recording_that_was_named_by_hand_shows_its_name_and_that_it_stays(player):
    player.choose("Trainer", "Keep")
    (kept,) = library.flights_in(library.kept_folder())
    path = kept.path.rename(library.automatic_folder() / "my best.mcap")
    facts = facts_of(library.flown(path), is_live=False)
    assert (facts.title, "it stays" in facts.text) == ("my best", True)
