import pytest

from tests.engine.recording.flights import recorded


@pytest.fixture(scope="session")
def crash(tmp_path_factory):
    """The path of a 12 s flight, which no test may change."""
    return recorded(tmp_path_factory.mktemp("recordings") / "crash.mcap")[1].path
