"""Every library is held to the version that was tested."""

import tomllib
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

TEXT = (Path(__file__).parents[1] / "pyproject.toml").read_text()
PROJECT = tomllib.loads(TEXT)
EXTRAS = PROJECT["project"]["optional-dependencies"]


def needed(lines):
    """The names of these requirements and of all that they need in turn, on this machine."""
    seen, waiting = set(), [(line, "") for line in lines]
    while waiting:
        line, extra = waiting.pop()
        wanted = Requirement(line)
        if not wanted.marker or wanted.marker.evaluate({"extra": extra}):
            new = {(canonicalize_name(wanted.name), one) for one in ("", *wanted.extras)} - seen
            waiting += [(own, one) for name, one in new for own in requires(name) or ()]
            seen |= new
    return {name for name, _ in seen}


def pinned(lines):
    exact = [one for one in map(Requirement, lines) if str(one.specifier).startswith("==")]
    return {canonicalize_name(one.name) for one in exact}


def test_all_that_the_program_needs_is_pinned():
    loose = needed(PROJECT["project"]["dependencies"]) - pinned(EXTRAS["pinned"])
    assert not loose, "run .ci/pin"


def test_all_that_the_tests_need_is_pinned():
    pins = pinned(EXTRAS["pinned"] + PROJECT["tool"]["uv"]["constraint-dependencies"])
    assert not needed(PROJECT["dependency-groups"]["dev"]) - pins, "run .ci/pin"


def test_the_build_is_pinned():
    wanted = PROJECT["build-system"]["requires"]
    assert "hatchling" in pinned(wanted)
    assert len(pinned(wanted)) == len(wanted)


def test_the_pins_hold_no_download_address():
    assert "://" not in TEXT
