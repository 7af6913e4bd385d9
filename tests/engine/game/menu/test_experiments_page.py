import multiprocessing
import time
from types import SimpleNamespace

from matplotlib.image import imread

from engine.game.menu.pages import experiments
from engine.game.menu.pages.experiments import experiments_page
from engine.game.shell.assets import Assets
from engine.game.shell.settings import open_settings
from systems.render.menu.state import Menu
from tests.engine.lab.flight_log.support import SAMPLES


def test_a_change_is_flown_in_another_process_and_its_picture_saved(home):
    page = experiments_page(
        SimpleNamespace(settings=open_settings({}), assets=Assets(), menu=Menu())
    )
    others = set(multiprocessing.active_children())

    def rows():
        return {row.label: row for row in page.rows()}

    rows()["Scenario"].change("roll-pulse")
    rows()["Span"].nudge(1)
    deadline_s = time.monotonic() + 120
    while not rows()["Large plot"].value and time.monotonic() < deadline_s:
        page.tick(1)
        time.sleep(0.02)
    assert rows()["Large plot"].value == "roll"
    (worker,) = set(multiprocessing.active_children()) - others
    rows()["Save the picture"].accept()
    (saved,) = (home / "experiments").iterdir()
    assert imread(saved).std() > 0.05

    rows()["Aircraft"].change("racing-quad")
    assert (rows()["Span"].is_enabled, rows()["Battery"].is_enabled) == (False, True)
    page.on_close()
    assert not worker.is_alive()


def test_a_logs_warnings_are_shown_with_cures_that_can_be_typed(monkeypatch):
    menu = Menu()
    page = experiments_page(SimpleNamespace(settings=open_settings({}), assets=Assets(), menu=menu))
    opened = []
    monkeypatch.setattr(menu, "open", opened.append)
    monkeypatch.setattr(menu, "back", lambda: None)
    monkeypatch.setattr(experiments, "file_page", lambda title, suffixes, choose: choose)

    def rows():
        return {row.label: row for row in page.rows()}

    rows()["Measured log"].accept()
    opened.pop()(SAMPLES / "sticks-under-wrong-names.csv")
    deadline_s = time.monotonic() + 120
    while "Warnings about the log" not in rows() and time.monotonic() < deadline_s:
        page.tick(1)
        time.sleep(0.02)
    rows()["Warnings about the log"].accept()
    (shown,) = opened.pop().rows()
    rows()["Type its columns"].change("pitch=-Ele")
    rows()["Remove the log"].accept()
    rows()["Measured log"].accept()
    opened.pop()(SAMPLES / "timestamp-in-ms.csv")
    page.on_close()
    assert rows()["Type its columns"].value == ""  # they were the other log's
    assert shown.label.endswith("To go by their names, give pitch=-Ele; throttle=Thr.")
