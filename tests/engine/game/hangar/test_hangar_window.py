"""The real hangar in a real window, worked with real clicks and keys."""

import json
import signal

import numpy as np
import pytest

from aircraft.airfoils.library import resolve_airfoil
from aircraft.edits.balance import centre_of_gravity_m
from aircraft.edits.geometry import span_m
from aircraft.edits.templates import from_template
from aircraft.edits.values import entity_of
from aircraft.spawn import load_bundle, loaded_kg
from engine.hangar.workbench import Workbench
from engine.recording.reader import Recording
from tests.aircraft.importing import samples
from tests.engine.game.test_window import so_far


def leave(builder):
    builder.desktop.game.send_signal(signal.SIGTERM)
    assert builder.desktop.finish() == ""


def test_from_a_template_to_a_flight_and_back_to_the_first_revision(builder, home):
    desktop, file = builder.desktop, home / "aircraft" / "my-trainer.json"
    builder.start()
    desktop.xdotool("key", "Escape")
    desktop.wait_for("menu")
    desktop.xdotool("key", "Down", "Down", "Down", "Return")
    desktop.wait_for("hangar")
    builder.click("New", "Trainer", "Apply")
    first = json.loads(file.read_text())
    assert first["entities"] == from_template("trainer")["entities"]

    builder.click("Shortcuts")
    builder.enter("Span", "1,6")
    builder.click("Catalogue", "Battery")
    builder.enter("search", "3000")
    builder.click("3S 3000 mAh")
    builder.read("+60 g")
    desktop.look("catalogue")
    assert builder.part("battery")["battery"]["capacity_mah"] == 2200
    builder.click("Fit it", "Shortcuts")
    builder.enter("CG, x", "-90 mm")
    builder.read("−90 mm")
    assert json.loads(file.read_text()) == first
    builder.click("Apply")
    second = json.loads(file.read_text())
    assert span_m(second) == pytest.approx(1.6)
    assert centre_of_gravity_m(second).x == pytest.approx(-0.09)
    assert entity_of(second, "battery")["battery"]["capacity_mah"] == 3000

    builder.click("Fly")
    desktop.wait_for("flying")
    desktop.xdotool("keydown", "w")
    desktop.wait(lambda: _has_taken_off(home))
    desktop.xdotool("keyup", "w", "key", "Escape")
    builder.wait(lambda: desktop.state == "hangar")
    flown = Recording.open(_has_taken_off(home)).bundles[0]
    assert flown.entities == load_bundle(file).self_contained().entities

    builder.click("History", "1. First version")
    builder.read("battery.capacity_mah 2200 → 3000")
    builder.click("Restore", "Apply")
    assert json.loads(file.read_text()) == first
    builder.do("key", "Escape")
    desktop.wait_for("menu")
    leave(builder)
    sources = [revision.source for revision in Workbench("my-trainer").history.revisions()]
    assert sources == [first, second, first]


def _has_taken_off(home):
    """The recording of that flight."""
    for path in home.glob("recordings/*.mcap"):
        if (recording := so_far(path)) and any(e.kind == "takeoff" for e in recording.events):
            return path
    return None


def test_parts_curves_the_camera_and_the_bench_under_a_core_profile(builder, tmp_path):
    builder.start("edit", "trainer", profile="core")
    original, tip = builder.seen["source"], builder.seen["parts"]["wing.left"]
    builder.click_at(*tip)
    assert builder.seen["selected"] == "wing"
    builder.do("mousemove_relative", 0, 0, frames=3)  # the screen is some frames behind
    picture = builder.desktop.look("wing")
    red, _, blue = picture[round(tip[1]), round(tip[0])]
    assert red > blue + 0.25  # white, but for the highlight
    assert picture[25, 1190] == pytest.approx([1, 0.72, 0.22], abs=0.02)  # the Fly button

    builder.enter("span_m", "x")
    builder.click("Apply")
    builder.read("Span: should be a number")
    assert Workbench("trainer").problem.steps == ("entities", 1, "surface", "span_m")
    builder.do("keydown", "ctrl")
    builder.do("keydown", "z", "keyup", "ctrl", "keyup", "z")  # all within one frame
    assert builder.seen["source"] == original

    builder.click("nose-wheel", "Copy")
    x, y = builder.seen["parts"]["nose-wheel-2"]
    builder.drag((x, y + 58), (x, y + 90))  # by the arrow that points down
    assert builder.part("nose-wheel-2")["position_m"] == pytest.approx([0.11, 0, 0.27], abs=0.02)
    builder.click("Remove", "wing")
    assert builder.seen["source"] == original

    builder.click("Curves")
    x, y = builder.place("Lift coefficient")
    builder.drag((x + 200, y + 100), (x + 200, y + 80))
    raised = builder.part("wing")["surface"]["airfoil"]["polars"][0]["points"]
    rises = np.subtract(raised, resolve_airfoil("clark-y").polars[0].points)
    assert 0.15 < rises[:, 1].max() < 0.45
    assert not rises[:, [0, 2, 3]].any()
    builder.enter("naca", "3314")
    assert builder.part("wing")["surface"]["airfoil"] == "naca3314"
    builder.click("Undo", "Undo", "Camera")

    builder.click_at(*tip)
    builder.click("Cancel")
    assert builder.seen["source"] == original
    builder.click("Redo")
    assert builder.seen["source"] != original
    builder.click_at(*tip)
    builder.click("Keep it here")
    assert builder.part("camera")["parent"] == "wing.left"
    assert builder.part("camera")["position_m"][1] == pytest.approx(-0.42, abs=0.05)

    builder.click("Bench")
    builder.do("keydown", "d")
    builder.wait(
        lambda: any(text.endswith("°") and text != "0.0°" for text in builder.seen["texts"])
    )
    builder.do("keyup", "d")

    builder.click("Export")
    builder.click("Save")
    assert load_bundle(tmp_path / "trainer.json").entities[-1].camera
    rows = "".join(f"{alpha} {alpha / 10} 0.02 0.01 -0.05\n" for alpha in range(-5, 11))
    (tmp_path / "p.txt").write_text(f"alpha CL CD CDp CM\n{rows}")
    builder.click("Import")
    builder.enter("path", "p.txt")
    builder.read("Reynolds")  # which the file leaves out
    builder.desktop.look("import")
    builder.click("Put it on")
    assert builder.part("wing")["surface"]["airfoil"]["polars"][0]["points"][0][:2] == [-5, -0.5]
    builder.click("More", "Restore the bundled")
    assert builder.seen["source"] == original
    leave(builder)


def test_slats_and_kinds_of_flap_by_the_forms_and_on_the_bench(builder, tmp_path):
    plank = {"span_m": 0.6, "root_chord_m": 0.2, "controls": [{"mix": {"flaps": 1}}]}
    wing = {"id": "wing", "mirror": True, "mass": {"kg": 0.2}, "surface": plank}
    (tmp_path / "plank.json").write_text(json.dumps({"format": 1, "name": "P", "entities": [wing]}))

    def scroll_to(label):
        builder.point(990, 400)
        for _ in range(12):
            if builder.seen["places"].get(label, [[0, 720]])[-1][1] > 300:
                builder.do("click", 5, frames=3)

    def below(label, heading):
        top = builder.place(heading)[1]
        return next(place for place in builder.seen["places"][label] if place[1] > top - 5)

    def surface():
        return builder.part("wing")["surface"]

    builder.start("edit", tmp_path / "plank.json")
    builder.click("wing")
    scroll_to("fowler")
    builder.click("fowler", "split")
    builder.read("Choose one kind of flap")
    builder.click("Undo")
    assert surface()["controls"] == [{"mix": {"flaps": 1}, "fowler": True}]

    scroll_to("Slats")
    builder.click("Slats")
    builder.click_at(*below("+ Add one", "Slats"))
    assert surface()["slats"] == [{}]
    scroll_to("Slats")
    builder.click_at(*below("+ Add", "Slat 1"))
    builder.click_at(*below("+ Add a channel", "Slat 1"))
    builder.click("Flaps")
    assert surface()["slats"] == [{"mix": {"flaps": 1}}]
    builder.click_at(*below("×", "Slats"))
    assert "slats" not in surface()

    builder.click("Undo", "Bench")
    builder.do("key", "f")
    builder.read("wing.left slat, flaps")
    builder.read("25.0°")
    builder.desktop.look("bench")
    leave(builder)


def test_shortcuts_imported_parts_and_a_history_carried_to_another_aircraft(builder, tmp_path):
    builder.start("edit", "trainer")
    builder.click("Shortcuts", "Total mass")
    mixer_at = builder.place("Flaperons")
    builder.desktop.xdotool("type", "--delay", 1, "1500 g")
    builder.do("key", "ctrl+s")  # with the box still open
    builder.read("Applied: ")
    assert loaded_kg(load_bundle("trainer")) == pytest.approx(1.5)
    builder.wait(lambda: builder.seen["has_figures"])
    assert builder.place("Flaperons") == mixer_at  # the figures have moved nothing
    builder.click("Flaperons", "Fitted")
    builder.desktop.look("shortcuts")
    assert "flaps" in builder.part("wing")["surface"]["controls"][0]["mix"]
    assert any("flight_controller" in part for part in builder.seen["source"]["entities"])

    for name, text in (("my_9x6.txt", samples.SWEEP), ("stand.csv", samples.STAND)):
        (tmp_path / name).write_text(text)
        builder.click("Import")
        builder.enter("path", name)
        builder.desktop.look(name)
        builder.click("Put it on")
    assert builder.part("motor")["propeller"]["diameter_in"] == 9
    assert builder.part("motor")["motor"]["stand"]["volts"] == 10

    builder.click("Apply", "History", "Export history", "Save")
    builder.read("Revisions written")
    builder.click("New", "Glider", "Import history")
    builder.enter("path", "trainer-history.json")
    builder.read("New revisions: 3.")
    builder.desktop.look("history")
    leave(builder)


def test_a_click_in_the_view_picks_the_part_under_it(builder):
    builder.start("edit", "trainer")
    for name, picked in (("wing.left", "wing"), ("fin", "fin"), ("tailplane.left", "tailplane")):
        builder.wait(lambda: "parts" in builder.seen)
        builder.click_at(*builder.seen["parts"][name])
        assert builder.seen["selected"] == picked
    leave(builder)


def test_the_plots_follow_a_servo_that_is_tried(builder):
    builder.start("edit", "aerobat")
    builder.click("Plots")
    builder.read("TAKE-OFF RUN")
    builder.read(" of 15.0")
    x, y = builder.place("glide")
    builder.point(x + 150, y + 60)
    builder.read("m/s, sinking")
    assert {"polar", "balance"} <= set(builder.seen["places"])
    builder.click("Catalogue", "Servo", "9 g micro")
    builder.read(" of 1.6")
    builder.desktop.look("plots")
    builder.do("key", "Escape")
    builder.do("key", "Escape")
    builder.wait(lambda: "polar" not in builder.seen["places"])
    assert builder.desktop.state == "hangar"
    leave(builder)


def test_the_plots_can_have_the_flaps_down(builder):
    def top_speed():
        texts = builder.seen["texts"]
        return texts[texts.index("TOP SPEED") + 1]

    builder.start("edit", "sport")
    builder.click("Plots")
    builder.read("m/s (flaps ")
    clean = top_speed()
    builder.click("Flaps down")
    builder.wait(lambda: top_speed() != clean)
    assert float(top_speed().split()[0]) < float(clean.split()[0])
    builder.point(*builder.place("Plots"))
    builder.desktop.look("flaps")
    builder.click("Flaps down")
    builder.wait(lambda: top_speed() == clean)
    leave(builder)


def test_a_helicopter_gets_a_curve_and_its_tail_geared_again_and_is_flown(builder, home):
    builder.start("edit", "heli")
    builder.click("Shortcuts", "Idle-up 1")
    builder.enter("pitch_deg 4", "11")
    first, second = builder.part("frame")["flybarless"]["idle_up"]
    assert (first["pitch_deg"][2::2], second) == ([0, 11], {})

    builder.click("Part", "motor")
    builder.enter("drives tail-rotor", " ")
    builder.read("Nothing drives the rotor of 'tail-rotor'")
    builder.click("+ Add one")
    builder.click("tail-rotor", which=-1)
    builder.enter("drives tail-rotor", "2,1")
    assert builder.part("motor")["gearbox"]["drives"]["tail-rotor"] == 2.1
    builder.click("Bench", "Hold")
    builder.read("−12.5°")
    builder.click("Fly")
    builder.desktop.wait_for("flying")
    leave(builder)
    assert load_bundle("heli").entities[0].flybarless.idle_up[0].pitch_deg[-1] == 11
