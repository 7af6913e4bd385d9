"""Past each limit in docs/limits.md comes one message, within a cap on memory and time."""

import json
import os
import struct
import subprocess
import sys
import zlib

import pytest
import zstandard

from components.base.storage.files import read_json
from tests.support import ROOT, source_of

MB = 2**20
CAPPED = """
import json, os, resource, signal, sys
from pathlib import Path
from aircraft.catalogue.items import load_catalogue
from aircraft.importing.importer import import_file
from aircraft.spawn import load_bundle as bundle
from components.base.errors import InputError
from engine.game.shell.settings import Settings
from engine.hangar.history import History
from engine.lab.flight_log.reader import read_log as log
from engine.lab.sweep.plan import load_sweep
from engine.net.protocol.messages import MOST_BUNDLE_BYTES, BadMessageError, MessageReader
from engine.recording.reader import Recording as recording
from engine.sim.scenario import load_scenario as scenario
from engine.lessons.challenge import Challenge
from scenery.spawn import load_field as field
from systems.input.controls_file import Setup

def catalogue(path):
    os.environ["PROPWASH_HOME"] = str(path.parents[1])
    raise InputError(*load_catalogue().problems)

history, settings, controls = History("a", Path("none")).merge, Settings.read, Setup.read
challenge = Challenge.read
message = lambda path: next(MessageReader(MOST_BUNDLE_BYTES).feed(path.read_bytes())).data()
sweep = lambda path: load_sweep(path).cases()
together = lambda path: import_file(*[path] * 100)
in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 600 * 2**20,) * 2)
for line in sys.stdin:
    reader, path = json.loads(line)
    signal.setitimer(signal.ITIMER_PROF, 10)  # of the processor's time, so a busy one is no matter
    try:
        globals()[reader](Path(path))
        print("It was accepted.", flush=True)
    except (InputError, BadMessageError) as error:
        print(json.dumps(str(error)), flush=True)
"""


@pytest.fixture(scope="module")
def refusal():
    """One process serves for all, and another follows it if a cap ends it."""
    children = []

    def ask(reader, path):
        if not children or children[-1].poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            children.append(subprocess.Popen([sys.executable, "-c", CAPPED], cwd=ROOT, **pipes))
        print(json.dumps([reader, str(path)]), file=children[-1].stdin, flush=True)
        return children[-1].stdout.readline() or f"It ended with {children[-1].wait()}."

    yield ask
    for child in children:
        child.communicate()


def named(**members):
    return json.dumps({"format": 1, "name": "Big"} | members, separators=(",", ":"))


def plain(**members):
    return json.dumps({"format": 1} | members, separators=(",", ":"))


def wings(count, **surface):
    surface |= {"span_m": 1, "root_chord_m": 0.2}
    panel = {"mirror": True, "mass": {"kg": 1}, "surface": surface}
    return named(entities=[panel | {"id": f"w{n}"} for n in range(count)])


FLAPS = [{"mix": {"roll": 1}, "span": [n / 8, (n + 1) / 8]} for n in range(8)]
AXIS = {"path": "mass_kg", "range": [1, 2], "steps": 200_000}
LANDING = {"land": {"at_m": [0, 0], "heading_deg": 0}}
SWELLING = zstandard.compress(bytes(20 * MB))
JSON_READERS = "bundle scenario field catalogue history sweep settings controls challenge"
ANY_JSON = {
    "larger than 16 MB": lambda: " " * 17 * MB,
    "more than 1,000,000 values": lambda: "[" + "{}," * 5_000_000 + "]",
    "nested too deeply": lambda: '{"a":' * 900 + "1" + "}" * 900,
    "The limit is 32 levels": lambda: "[" * 100_000,
}
CASES = [
    *((reader, *case) for reader in JSON_READERS.split() for case in ANY_JSON.items()),
    ("bundle", "not valid JSON", lambda: '""' * 7 * MB),
    ("bundle", "1,000,000 values", lambda: "/**/" * 3 * MB),
    ("bundle", "at most 200 items", lambda: named(entities=[{"id": "a"}] * 100_000)),
    ("bundle", "more than 100 surfaces", lambda: wings(200)),
    ("bundle", "more than 100 controls", lambda: wings(7, controls=FLAPS)),
    ("bundle", "at most 8 items", lambda: wings(1, controls=FLAPS * 5000)),
    ("bundle", "at most 4000 characters", lambda: named(description="a" * 9 * MB)),
    (
        "bundle",
        "'wrong' is not known",
        lambda: named(provenance=dict.fromkeys(range(300_000), "wrong")),
    ),
    ("scenario", "at most 100000 items", lambda: named(controls=[{"at_s": 1}] * 150_000)),
    ("scenario", "unknown key", lambda: named(controls=[{"wrong": 1}] * 99_000)),
    ("scenario", "equal to 86400", lambda: named(seconds=1e12)),
    ("field", "equal to 20000", lambda: named(woods={"trees": 10**9})),
    ("field", "at most 2000 items", lambda: named(poles=[{"at_m": [0, 0]}] * 100_000)),
    ("field", "2000 m away", lambda: named(fences=[{"from_m": [0, 0], "to_m": [1e5, 0]}])),
    ("challenge", "at most 100 items", lambda: named(goals=[LANDING] * 1000)),
    ("sweep", "limit is 200,000", lambda: plain(vary=[AXIS, AXIS | {"path": "charge"}])),
    ("sweep", "at most 32 items", lambda: plain(vary=[AXIS] * 33)),
    ("log", "larger than 64 MB", lambda: "1" * 65 * MB),
    ("log", "2,000,000 lines", lambda: "\n" * 60 * MB),
    ("log", "20,000 letters", lambda: "1," * 30 * MB),
    ("log", "10,000,000 cells", lambda: ("1," * 99 + "1\n") * 101_000),
    ("import_file", "larger than 4 MB", lambda: ("1 " * 900 + "\n") * 30_000),
    ("import_file", "100,000 lines", lambda: "1 2\n" * 200_000),
    ("import_file", "nested too deeply", lambda: '{"parts":' * 900 + "1" + "}" * 900),
    ("together", "4 MB can be imported together", lambda: "1 2\n" * 90_000),
    ("message", "over the limit", lambda: struct.pack("<BII", 2, 2**32 - 1, 2**32 - 1)),
    ("message", "damaged", lambda: struct.pack("<BII", 2, len(SWELLING), 100) + SWELLING),
    ("recording", "not a", lambda: b"\x89MCAP0\r\n\x01" + b"\xff" * MB),
]


@pytest.mark.parametrize(("reader", "phrase", "make"), CASES)
def test_too_much_is_refused(refusal, tmp_path, reader, phrase, make):
    (path := tmp_path / "catalogue/big.json").parent.mkdir()
    data = make()
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    message = refusal(reader, path)
    path.unlink()
    assert phrase in message and len(message) < 1000


def test_one_file_linked_many_times_counts_each_time(refusal, tmp_path):
    (tmp_path / "foil.json").write_text('{"cd0": 0.01}' + " " * MB)
    (tmp_path / "a.json").write_text(wings(200, airfoil="foil.json"))
    assert "more than 8 MB" in refusal("bundle", tmp_path / "a.json")


def png_header(side):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT", b"IEND")
    packed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


@pytest.mark.parametrize("side", [9000, 500_000, None])
def test_a_vast_or_endless_height_map_is_never_unpacked(refusal, tmp_path, side):
    picture = tmp_path / "map.png"
    picture.write_bytes(png_header(side)) if side else os.mkfifo(picture)
    height_map = {"file": "map.png", "width_m": 1000, "range_m": 10}
    (tmp_path / "a.json").write_text(named(height_map=height_map))
    assert "at most 8192 by 8192" in refusal("field", tmp_path / "a.json")


def test_the_largest_bundled_aircraft_is_far_within_the_limits(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps([[[[[source_of("jet")] * 100]]]]))
    assert len(read_json(tmp_path / "a.json")[0][0][0][0]) == 100
