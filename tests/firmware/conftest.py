import pytest

from tests.firmware.bench import Board, build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("firmware"))


@pytest.fixture
def board(built, tmp_path):
    board = Board(built, tmp_path)
    yield board
    board.close()
