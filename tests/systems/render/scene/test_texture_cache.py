import numpy as np

from systems.render.scene.texture_cache import cached_image


def test_a_picture_is_painted_once_and_again_if_its_file_is_cut(tmp_path, monkeypatch):
    monkeypatch.setenv("PROPWASH_CACHE", str(tmp_path))
    painted = []

    def grey(subject, level):
        def paint():
            painted.append(subject)
            return np.full((2, 2, 3), level)

        return cached_image(subject, paint)[0, 0].tolist()

    assert grey("dark", 0.2) == grey("dark", 0.2) == [51, 51, 51, 255]
    assert grey("light", 1.0) == [255] * 4
    assert painted == ["dark", "light"]

    for path in tmp_path.rglob("*.zst"):
        path.write_bytes(path.read_bytes()[:-3])
    assert grey("dark", 0.2) == [51, 51, 51, 255]


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PROPWASH_CACHE", str(tmp_path / "file"))
    assert cached_image("black", lambda: np.zeros((1, 1, 3))).tolist() == [[[0, 0, 0, 255]]]
