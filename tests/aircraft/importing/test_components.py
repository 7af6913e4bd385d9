import json
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from aircraft.importing.importer import import_file
from aircraft.spawn import load_bundle
from components.base.errors import InputError
from tests.aircraft.importing import samples
from tests.support import entity_of, propwash, shared, source_of

TEXTS = {
    name: getattr(samples, name) for name in ("SELIG", "LEDNICER", "POLAR", "SWEEP", "STAND", "AVL")
}


def commas(text):
    return re.sub(r"(?<=\d)\.(?=\d)", ",", text)


def cells(text, mark):
    return text.replace("\t", mark) if "\t" in text else re.sub(r"(?<=\d) +(?=[-\d])", mark, text)


SAVINGS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
    "title": lambda text: "Measured at the club\n\n" + text,
    "capitals": str.upper,
    "tabs": lambda text: cells(text, "\t"),
    "commas": lambda text: cells(text, ","),
    "decimal commas": commas,
    "semicolons": lambda text: commas(cells(text, ";")),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("sample", TEXTS)
def test_a_file_reads_the_same_however_it_was_saved(imported, no_neuralfoil, sample, saving):
    clean = imported(TEXTS[sample]).text().lower()
    for encoding in ("utf-8", "utf-16"):
        assert imported(SAVINGS[saving](TEXTS[sample]), encoding=encoding).text().lower() == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (commas(cells(samples.POLAR, ",")), "decimal commas"),
        (samples.POLAR.replace("0.70000", "*******"), "line 6"),
        (samples.POLAR.replace("0.150 e", "0.000 e"), "viscous"),
        (samples.SWEEP.replace("0.10800", ""), "line 3"),
        (samples.STAND.replace("(kgf)", "(stone)"), "unit"),
        (samples.LEDNICER[:-18], "announces 21"),
        (samples.SELIG.replace("0.50000", "0.5OOO0", 1), "line 12"),
        (samples.AVL.replace("0.0 0.75 0.05 0.2 0.0", "0.0 0.75 0.05"), "line 18.*Chord"),
        (samples.rcforge(spanM="wide"), r"surfaces\[0\].spanM"),
        ("Dear diary", "not a kind"),
    ],
    ids=lambda value: value[:14],
)
def test_what_cannot_be_read_is_refused_with_its_cause(imported, text, cause):
    with pytest.raises(InputError, match=cause):
        imported(text)


def test_a_circular_arc_has_the_figures_of_thin_airfoil_theory(imported, no_neuralfoil):
    found = imported(samples.SELIG)
    assert found.content == imported(samples.LEDNICER).content
    assert found.content["zero_lift_deg"] == pytest.approx(-math.degrees(2 * 0.04), rel=0.02)
    assert found.content["cm"] == pytest.approx(-math.pi * 0.04, rel=0.02)
    assert (found.content["thickness"], found.content["camber"]) == (0.12, 0.04)
    assert "uv pip install" in found.warnings[0]


def test_neuralfoil_gives_about_that_lift_too(imported):
    polar = imported(samples.SELIG).content["polars"][5]
    alphas_deg, lifts = np.array(polar["points"]).T[:2]
    assert np.interp(0, alphas_deg, lifts) == pytest.approx(4 * math.pi * 0.04, rel=0.15)


def test_polars_are_sorted_and_joined(tmp_path):
    (tmp_path / "a").write_text(samples.POLAR)
    (tmp_path / "b").write_text(samples.POLAR.replace("0.150", "0.060"))
    slow, fast = import_file(tmp_path / "a", tmp_path / "b").content["polars"]
    assert (slow["reynolds"], fast["reynolds"]) == (60e3, 150e3)
    assert fast["points"][0] == [-8, -0.5, 0.012, -0.06]


def test_a_stand_is_restated_for_a_steady_supply(imported):
    stand = imported(samples.STAND).content["stand"]
    assert stand["volts"] == 10
    assert np.array(stand["points"]) == pytest.approx(
        np.array([[0.6, 1.96133, 3], [1, 6.864655, 14.5]])
    )


def test_a_propeller_with_no_label_says_that_its_size_is_guessed(imported):
    assert imported(samples.SWEEP, "apcsf_9x4.7_1.txt").content["pitch_in"] == 4.7
    assert "guessed" in imported(samples.SWEEP, "table.txt").warnings[0]


def test_a_bundle_uses_what_the_command_writes(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPWASH_HOME", str(tmp_path / "home"))
    for name, text in (("arc", samples.POLAR), ("my_9x6", samples.SWEEP), ("m", samples.STAND)):
        (tmp_path / name).write_text(text)
    done = propwash("import", tmp_path / "m", "-o", tmp_path / "m.json", "--json")
    assert json.loads(done.stdout)["kind"] == "motor"
    assert [propwash("import", tmp_path / n).returncode for n in ("arc", "my_9x6", "arc")] == [
        0,
        0,
        2,
    ]

    source = source_of("trainer")
    entity_of(source, "wing")["surface"]["airfoil"] = "arc"
    entity_of(source, "motor").update(motor="m.json", propeller={"from": "my_9x6", "spin": "ccw"})
    (tmp_path / "plane.json").write_text(json.dumps(source))
    parts = {e.id: e for e in load_bundle(tmp_path / "plane.json").self_contained().entities}
    assert parts["wing"].surface.airfoil.polars[0].reynolds == 150e3
    assert parts["motor"].motor.stand.volts == 10
    assert (len(parts["motor"].propeller.table), parts["motor"].propeller.spin) == (8, "ccw")
    (tmp_path / "m.json").unlink()
    with pytest.raises(InputError, match=r"entity 'motor'.*m\.json"):
        load_bundle(tmp_path / "plane.json")


@pytest.mark.parametrize(
    ("folder", "pattern", "kind"),
    [
        ("airfoils/coordinates", "*.dat", "airfoil"),
        ("airfoils/polars", "*.*", "airfoil"),
        ("airfoils/uiuc_lsat", "*.DRG", "airfoil"),
        ("airfoils/full_circle", "*.*", "airfoil"),
        ("props", "*.[td][xa]t", "propeller"),
        ("motors", "*.csv", "motor"),
        ("", "*.avl", "aircraft"),
    ],
)
def test_every_outside_file_imports(no_neuralfoil, folder, pattern, kind):
    assert {import_file(path).kind for path in shared(f"data/{folder}").rglob(pattern)} == {kind}


def test_two_sources_agree_on_one_propeller_and_one_polar():
    data = shared("data")
    tunnel = import_file(*sorted(data.glob("props/uiuc/apce_10x7/*"))).content
    maker = import_file(data / "props/apc/PER3_10x7E.dat").content
    assert tunnel | {"table": 0} == maker | {"table": 0}
    thrusts = [np.interp([0, 0.3], *np.array(p["table"]).T[:2]) for p in (tunnel, maker)]
    assert thrusts[0] == pytest.approx(thrusts[1], rel=0.15)
    text, csv = (import_file(path).content for path in data.glob("airfoils/polars/*/xf-n0012*"))
    assert text == csv


def test_a_stand_log_may_have_its_units_in_a_row_of_their_own(imported):
    header = "Time\tESC signal\tThrust\tVoltage\tCurrent\ns\tµs\tkgf\tV\tA\n"
    names, _, rows = samples.STAND.partition("\n")
    plain = imported(samples.STAND)
    warnings = [warning.replace("Time (s)", "Time [s]") for warning in plain.warnings]
    assert imported(header + rows) == replace(plain, warnings=warnings)
    assert imported(f"{names}\ns\t-\t-\tV\tA\n{rows}") == imported(samples.STAND)


@pytest.mark.parametrize(
    ("row", "cause"), [("(2.0),(0.2),0.01", "may be negative"), ("#DIV/0!,0.2,0.01", "DIV/0")]
)
def test_a_spreadsheets_way_with_a_number_is_not_misread(imported, row, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        imported(f"alpha,CL,CD\n{row}\n0,0.0,0.01\n4,0.4,0.01\n8,0.8,0.02\n")


@pytest.mark.parametrize(
    ("sample", "kind"), [("POLAR", "airfoil"), ("SWEEP", "propeller"), ("STAND", "motor")]
)
def test_a_component_file_has_a_version_whether_linked_or_pasted_in(
    imported, tmp_path, sample, kind
):
    def load(value):
        source = source_of("trainer")
        wing, motor = entity_of(source, "wing")["surface"], entity_of(source, "motor")
        (wing if kind == "airfoil" else motor)[kind] = value
        (tmp_path / "plane.json").write_text(json.dumps(source))
        return load_bundle(tmp_path / "plane.json")

    result, file = imported(TEXTS[sample]), tmp_path / "part.json"
    file.write_text(result.text())
    written = json.loads(file.read_text())
    assert written["format"] == 1
    assert load("part.json") == load(written) == load(result.content)
    file.write_text(json.dumps(written | {"format": 2}))
    with pytest.raises(InputError, match=r"part\.json.*format 2 is newer"):
        load("part.json")
