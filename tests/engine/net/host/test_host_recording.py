"""The host's side of a match with no network, so that every step of it is chosen."""

from dataclasses import replace

import numpy as np
import orjson
import pytest

from aircraft.spawn import load_bundle
from components.base.errors import InputError
from components.control.flight_controller import Mode
from engine.net.host.admission import MatchSetup, check_in, line_up
from engine.net.host.match import TICK_STEPS, Match
from engine.net.protocol.messages import Kind, MessageReader, pack
from engine.recording.format import MOST_SEATS
from engine.recording.reader import Recording
from engine.recording.resimulation.verify import verify
from engine.recording.summary import summarise
from scenery.spawn import load_field


def entry_of(match_setup, name, start, place):
    message = pack(Kind.BUNDLE, orjson.dumps(load_bundle(name).model_dump()))
    return check_in(match_setup, name, next(MessageReader(2**20).feed(message)), start, place)


def test_a_pilot_beyond_the_last_slot_is_told_what_to_do():
    match_setup = MatchSetup(load_field("flat"))
    entry = entry_of(match_setup, "trainer", "air", 0)
    full = replace(line_up(match_setup, None, entry), entries=(entry,) * MOST_SEATS)
    with pytest.raises(InputError, match="32 aircraft, its limit"):
        line_up(match_setup, full, entry)


def test_a_dogfight_verifies_through_joins_launches_and_leaves(tmp_path):
    match_setup, match, flying = MatchSetup(load_field("flat")), None, {}

    def fly(ticks):
        for _ in range(ticks):
            match.tick({slot: np.array([row] * TICK_STEPS) for slot, row in flying.items()})

    def place(kind, slot):
        fly(1 + match.may_place)
        entry = match.lineup.entries[slot]
        match.place(kind, slot, entry)
        match.settle()
        flying[slot] = entry.controls._replace(mode=Mode.FIGHT, fire=30)

    for slot, (name, start) in enumerate(
        [("warbird", "air"), ("park-jet", "air"), ("twin", "ground")]
    ):
        entry = entry_of(match_setup, name, start, slot)
        lineup = line_up(match_setup, match and match.lineup, entry)
        if match:
            fly(1 + match.may_place)
            match.grow(lineup)
            match.place("join", slot, entry)
            match.settle()
        match = match or Match(lineup, tmp_path / "match.mcap")
        place("launch", slot)
        fly(400)
    place("leave", 0)
    place("launch", 1)
    fly(100)
    match.close()
    verdict = verify(Recording.open(tmp_path / "match.mcap"))
    assert (verdict.problem, verdict.state_hash) == (None, match.simulation.state_hash())
    assert summarise(tmp_path / "match.mcap").aircraft == "Match of 3"
