"""Reading scans, placing them, and keeping them with an aircraft."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from components.base.errors import InputError
from engine.hangar.plans import scans
from engine.hangar.plans.placing import Placing
from engine.hangar.plans.scans import halvings, read_scan
from engine.hangar.plans.store import Plans
from engine.hangar.workbench import Workbench


def drawing():
    """White, with a black corner at the top left."""
    picture = Image.new("L", (120, 80), 255)
    picture.paste(0, (0, 0, 40, 24))
    return picture


def turned():
    picture, exif = drawing().rotate(90, expand=True), Image.Exif()
    exif[0x0112] = 6
    return picture, {"exif": exif}


def ink_on_nothing():
    return Image.merge("LA", (Image.new("L", (120, 80)), ImageOps.invert(drawing())))


SAVED = {
    "plain.png": (drawing(), {}),
    "phone.jpg": turned(),
    "turned.tif": turned(),
    "turned.png": turned(),
    "press.jpg": (drawing().convert("CMYK"), {}),
    "press.tif": (drawing().convert("CMYK"), {}),
    "deep.png": (Image.fromarray(np.array(drawing(), np.uint16) * 230 + 5000), {}),
    "float.tif": (Image.fromarray(np.array(drawing(), np.float32) / 255), {}),
    "lines.tif": (drawing().convert("1"), {"compression": "group4"}),
    "clear.png": (ink_on_nothing(), {}),
    "clear.gif": (ink_on_nothing().convert("RGBA"), {}),
    "web.webp": (drawing(), {}),
    "old.bmp": (drawing().convert("P"), {}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_picture_is_the_same_however_it_was_saved(name, tmp_path):
    picture, options = SAVED[name]
    picture.save(tmp_path / name, **options)
    found = read_scan((tmp_path / name).rename(tmp_path / "with no suffix"))
    assert found.picture.size == (120, 80)
    assert np.abs(np.array(found.picture.convert("L"), int) - drawing()).mean() < 4
    assert found.paper_m is None


def test_a_large_scan_is_shrunk_and_keeps_its_thin_lines_and_its_papers_size(tmp_path):
    sheet = Image.new("1", (9000, 300), 1)
    sheet.paste(0, (4001, 0, 4002, 300))
    sheet.save(tmp_path / "fax.tif", dpi=(200, 100), compression="group4")
    picture, paper_m = read_scan(tmp_path / "fax.tif")
    assert picture.size == (4096, 273)
    assert paper_m == pytest.approx(45 * 0.0254)
    assert np.array(picture)[100].min() < 190


def test_a_drawings_hairlines_stay_dark_from_afar_and_a_photograph_keeps_its_tone():
    sheet = Image.new("RGB", (1025, 1024), "white")
    sheet.paste("black", (0, 500, 1025, 501))
    assert np.array(list(halvings(sheet))[3]).min() < 130  # an average would give 223
    noise = np.random.default_rng(1).integers(0, 256, (512, 512, 3), np.uint8)
    assert np.mean(list(halvings(Image.fromarray(noise)))[-1]) == pytest.approx(127.5, abs=2)


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("plan", b"%PDF-1.7", "is a PDF. Export"),
        ("plan.SVG", b"<svg/>", "export it as PNG"),
        ("plan.heic", b"\0\0\0\x18ftypheic", "Export it as JPEG"),
        ("plan.eps", b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "export it as PNG"),
        ("plan.png", b"", "not a picture"),
        ("plan.ppm", b"P5 20000 8000 255 ", f"more than {scans.MOST_PIXELS // 10**6} million"),
        ("plan.ppm", b"P5 20 20 255 cut short", "damaged"),
    ],
)
def test_what_cant_be_read_says_why_and_changes_nothing(name, data, words, tmp_path, home):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=words):
        Plans("trainer").choose("Top", tmp_path / name, 0j, 1.0)
    assert not list(home.rglob("plans*"))


@pytest.mark.parametrize("is_mirrored", [False, True])
def test_scaling_and_lining_up_may_come_in_either_order(is_mirrored):
    start = Placing(
        file="0" * 16 + ".png", name="a", width_m=1, turn_deg=33, is_mirrored=is_mirrored
    )
    nose, tail = 0.3 - 0.1j, -0.2 + 0.25j
    for placing in (
        start.scaled(nose, tail, 1.2).lined_up(nose, tail, -0.25j, 1j),
        start.lined_up(nose, tail, -0.25j, 1j).scaled(nose, tail, 1.2),
    ):
        for each in (placing, placing.mirrored(1j)):
            assert [each.place_m(nose), each.place_m(tail)] == pytest.approx(
                [-0.25j, 0.95j], abs=1e-5
            )
            assert each.spot(each.place_m(0.1j)) == pytest.approx(0.1j)
        assert placing.mirrored(1j).place_m(0).real == pytest.approx(
            -placing.place_m(0).real, abs=1e-5
        )
    with pytest.raises(InputError, match="too close"):
        start.scaled(nose, nose, 1)


@pytest.fixture
def plans(tmp_path):
    drawing().save(tmp_path / "sheet.png")
    plans = Plans("trainer")
    plans.choose("Top", tmp_path / "sheet.png", 0j, 1.0)
    (tmp_path / "sheet.png").unlink()
    return plans


def test_plans_outlive_their_file_share_a_scale_and_stay_out_of_the_aircraft(plans, home, tmp_path):
    plans.put("Side", plans.views["Top"].turned(90))
    plans.put("Top", plans.views["Top"].sized(2.5))
    plans.close()
    again = Plans("trainer")
    assert again.views == plans.views
    assert again.views["Side"].width_m == 2.5
    assert again.picture(again.views["Side"]).size == (120, 80)
    assert not Workbench("trainer").is_changed
    assert str(tmp_path) not in (home / "hangar/trainer/plans/plans.json").read_text()


def test_a_picture_that_is_taken_away_can_be_put_back_until_the_aircraft_is_closed(plans, home):
    plans.put("Top", None)
    plans.undo()
    plans.picture(placing := plans.views["Top"])
    plans.put("Top", None)
    plans.close()
    with pytest.raises(InputError, match=r"sheet\.png is missing"):
        plans.picture(placing)


def test_a_newer_file_is_named_and_never_written_over(plans, home):
    path = home / "hangar/trainer/plans/plans.json"
    path.write_text(text := json.dumps({"format": 2, "sheets": []}))
    again = Plans("trainer")
    assert "format 2 is newer" in again.problem
    again.put("Side", plans.views["Top"])
    assert [each.read_text() for each in path.parent.glob("*.unread.json")] == [text]
