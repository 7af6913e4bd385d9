"""Fitting to a log in the real hangar."""

import pytest

from aircraft.edits.values import set_value
from benchmarks.fitting.logs import flown, noisy, save
from tests.engine.game.hangar.test_hangar_window import leave
from tests.support import source_of


def test_a_log_is_fitted_looked_at_kept_and_undone(builder, tmp_path):
    secret = set_value(source_of("trainer"), "wing.controls[0].travel_deg", 10)
    lively = save(noisy(flown(secret, 26, turbulence="none")), tmp_path / "lively.csv")
    dull = save(noisy(flown(secret, 26, 0, "none", pulses=(0, 0, 0))), tmp_path / "dull.csv")

    def travel_deg():
        return builder.part("wing")["surface"]["controls"][0]["travel_deg"]

    def add(path):
        builder.click("Add a log")
        builder.enter("path", str(path))
        builder.wait(lambda: "path" not in builder.seen["places"])

    builder.start("edit", "trainer")
    builder.click("Log")
    add(dull)
    builder.click("Fit")
    builder.read("no manoeuvres")
    builder.click("Back")
    add(lively)
    builder.desktop.look("logs")
    builder.click("Fit", "Part", "Log")
    builder.read("Unfitted stretch 1 of 4")
    builder.click("Next")
    builder.read("Unfitted stretch 2 of 4")
    builder.read("It is passed over")
    builder.desktop.look("fitted")
    assert travel_deg() == 16
    builder.click("Keep the changes")
    assert travel_deg() == pytest.approx(10, rel=0.1)
    assert "lively.csv" in str(builder.seen["source"]["provenance"])
    builder.do("key", "ctrl+z")
    builder.wait(lambda: travel_deg() == 16)
    leave(builder)
