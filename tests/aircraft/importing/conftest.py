import sys

import pytest

from aircraft.importing.importer import import_file


@pytest.fixture
def imported(tmp_path):
    def run(text, name="sample_9x6.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return import_file(tmp_path / name)

    return run


@pytest.fixture
def no_neuralfoil(monkeypatch):
    monkeypatch.setitem(sys.modules, "aerosandbox", None)
