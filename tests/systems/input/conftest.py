from contextlib import closing

import pytest

from tests.systems.input.rig import Rig


@pytest.fixture
def rig(home):
    with closing(Rig()) as rig:
        yield rig
