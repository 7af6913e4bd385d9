"""A skin that is not the shape of its aircraft."""

import numpy as np
import pytest
import trimesh
from scipy.spatial import KDTree

from aircraft.edits import skins
from aircraft.edits.values import checked
from aircraft.skins.reading import read_meshes
from components.base.errors import InputError
from systems.skins.facets import centres_m, joined, scattered
from tests.aircraft.skins import meshes
from tests.support import shared, source_of


def dressed(folder, solids, source=None):
    trimesh.util.concatenate(list(solids)).apply_scale((1, -1, -1)).export(folder / "a.stl")
    return skins.dressed(source or source_of("trainer"), [folder / "a.stl"])


def but(*words):
    return [mesh for name, mesh in meshes.parts().items() if not name.startswith(words)]


def disc(at_m, radius_m=0.14, depth_m=0.0, way=(1, 0, 0.04)):
    if depth_m:
        ends_m = [at_m, np.add(at_m, np.multiply(way, depth_m))]
        return trimesh.creation.cylinder(radius_m, segment=ends_m)
    flat = trimesh.creation.revolve([(0, 0), (radius_m, 0)], sections=20)
    return flat.apply_transform(trimesh.geometry.align_vectors((0, 0, 1), way)).apply_translation(
        at_m
    )


@pytest.mark.parametrize(
    ("aircraft", "extra"),
    [
        ("glider", disc((0.24, 0, 0))),
        ("glider", disc((0.24, 0, 0), depth_m=0.003)),
        ("trainer", disc((-0.8, 0, 0))),
        ("trainer", disc((0.15, 0.4, -0.1), way=(0, 0, 1))),
    ],
)
def test_a_propellers_disc_is_not_drawn_though_no_motor_is_near(tmp_path, aircraft, extra):
    data, warnings = dressed(tmp_path, [*but("blades"), extra], source_of(aircraft))
    carving = skins.carving_of(checked(data))
    drawn = joined(portion.facets for portion in carving.portions)
    own_m = centres_m(carving.whole[-len(extra.faces) :])
    assert KDTree(scattered(drawn, 50_000)[:, :3]).query(own_m)[0].mean() > 0.02
    assert any("flat disc" in warning for warning in warnings)


def test_the_flat_front_of_a_round_cowl_is_no_disc(tmp_path):
    cowl = disc((0.1, 0, 0), 0.08, 0.13, (1, 0, 0))
    data, _ = dressed(tmp_path, [*but("blades"), cowl], source_of("glider"))
    assert not skins.carving_of(checked(data)).has_idle_disc


@pytest.mark.parametrize(("node", "part"), [("fin", "fin"), ("tail", "tailplane")])
def test_a_fin_or_a_tailplane_that_it_lacks_is_named_until_that_is_kept(tmp_path, node, part):
    data, warnings = dressed(tmp_path, but(node))
    assert f"fly unseen: {part}." in warnings[1]
    assert not list(skins.mismatches(checked(skins.change(data, {"keep": [part]}))))


def test_one_that_fits_gets_no_warning_and_a_wing_of_another_sweep_does(tmp_path):
    assert len(dressed(tmp_path, meshes.parts().values())[1]) == 1
    _, warnings = skins.dressed(source_of("flying-wing"), [shared("data/meshes/printable-wing")])
    assert "wing has another outline" in warnings[-1]


def test_a_fuselage_is_not_taken_for_the_fin_that_is_missing(tmp_path):
    text = shared("data/meshes/UltraStick25e.obj").read_bytes()[:300_000]
    (path := tmp_path / "a.obj").write_bytes(text[: text.rfind(b"\n") + 1])
    assert "fly unseen: fin." in skins.dressed(source_of("sport"), [path])[1][-1]


def test_an_obj_that_is_cut_short_is_refused_but_needs_no_last_newline(tmp_path):
    text = trimesh.creation.icosphere(2).export(file_type="obj").strip()
    (path := tmp_path / "a.obj").write_text(text)
    assert len(read_meshes([path]).model.facets) == 320
    early = text.index("\n", text.index("\nf ") + 60)
    for cut in (text[: text.rfind(" ")], text[:early], text[: early + 2]):
        path.write_text(cut)
        with pytest.raises(InputError, match="is cut short"):
            read_meshes([path])
