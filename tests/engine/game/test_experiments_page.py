import multiprocessing
import time
from types import SimpleNamespace

from matplotlib.image import imread

from engine.game.outing import Library
from engine.game.pages.experiments import experiments_page
from engine.game.settings import open_settings
from systems.render.menu.state import Menu


def test_a_change_is_flown_in_another_process_and_its_picture_saved(home):
    page = experiments_page(
        SimpleNamespace(settings=open_settings({}), library=Library(), menu=Menu())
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
