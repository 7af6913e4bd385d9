import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aircraft.spawn import load_bundle
from aircraft.tag_gun import armed
from benchmarks.multiplayer import GUNS, with_gun
from components.base.errors import InputError
from components.flight.event import Event
from components.flight.rate import STEP_S
from components.flight.start import Start
from components.weapons.gun import RoundRow
from engine.net.client.pacing import Pacing
from engine.net.host.scoring import Scorer
from engine.net.protocol.corrections import Corrections
from engine.net.protocol.datagrams import Feed, Receiver, Sender, Sticks, Update
from engine.net.protocol.join_code import JoinCode
from engine.net.protocol.messages import BadMessageError, plain_name
from engine.net.protocol.quantising import Quantiser
from engine.sim.simulation import Simulation
from scenery.spawn import load_field


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "localhost"])
def test_a_code_survives_being_copied_carelessly(address):
    code = JoinCode(address, 47620, bytes(range(10)), bytes(range(100, 115)))
    assert JoinCode.parse(f' "{str(code).upper()}"\n') == code
    assert JoinCode.parse(f"Join code: `{code}`.".replace("-", "-\r\n", 1)) == code
    with pytest.raises(InputError, match="not a join code"):
        JoinCode.parse(str(code)[:-1])


def test_a_bad_code_or_a_bad_port_is_one_message(command):
    assert command("join", "nonsense")[::2] == (2, command("join", "127.0.0.1:0/a")[2])
    status, _, errors = command("host", "--address", "127.0.0.1", "--port", 70_000)
    assert status == 2 and "--port should be" in errors


@given(st.lists(st.integers(0, 0x2100).map(chr), max_size=60).map("".join))
def test_a_name_is_one_short_printable_line(text):
    name = plain_name(text)
    assert name.isprintable() and 0 < len(name) <= 20 and plain_name(name) == name


@given(st.binary(max_size=100))
def test_no_datagram_raises_anything_else(data):
    for read in (Sticks.unpack, lambda data: list(Receiver().take(data))):
        with contextlib.suppress(BadMessageError):
            read(data)


def test_updates_arrive_whole_through_loss_and_disorder():
    dice, sender, receiver, arrived = np.random.default_rng(1), Sender(), Receiver(), 0
    words = dice.integers(-(2**31), 2**31, 2000, np.int32)
    for step in range(200):
        words = words + dice.integers(-100, 100, len(words), np.int32)
        shards = sender.shards(Update(Feed.STATE, step, 0, words))
        assert len(shards) > 1
        for index in dice.permutation(len(shards)):
            for update in receiver.take(shards[index]) if dice.random() > 0.1 else ():
                assert np.array_equal(update.words, words)
                arrived += 1
        if step % 5 == 0:
            sender.arrived_step = receiver.latest_step[Feed.STATE]
    assert arrived > 120


def flown(bundles):
    simulation = Simulation(bundles, load_field("flat"))
    controls = [simulation.launch(Start(spot_m=(0, 200 * s)), s) for s in range(len(bundles))]
    controls = [each._replace(fire=1, roll=0.1) for each in controls]
    simulation.run([controls] * 240, track=False)
    return simulation, controls


def test_nothing_that_is_sent_grows_with_the_rounds_in_the_air():
    sizes, rounds = set(), []
    for gun in GUNS.values():
        simulation, _ = flown([with_gun(load_bundle("trainer"), gun)])
        picture = Quantiser(simulation.layout).shared_words(simulation.frame(), np.zeros((1, 2)))
        sizes.add((len(picture), len(Corrections(simulation).words(simulation.snapshot(), 0))))
        rounds.append(sum(row.is_flying for row in simulation.tables[RoundRow]))
    assert len(sizes) == 1 and rounds[1] > 7 * rounds[0] > 0


@pytest.mark.parametrize("name", ["glider", "tiltrotor", "jet"])
def test_a_correction_is_enough_to_fly_on_as_the_host_does(name):
    bundles = [armed(load_bundle("trainer")), armed(load_bundle(name))]
    (host, controls), alone = flown(bundles), Simulation(bundles[1:], load_field("flat"))
    words, corrections = Corrections(host).words(host.snapshot(), 1), Corrections(alone)
    alone.restore(corrections.snapshot(words, host.step_count))
    host.run([controls] * 60)
    alone.run(controls[1:] * 60)
    theirs = host.frame().pose(host.layout.flown_piece(1)).position_m
    assert alone.frame().pose(0).position_m == pytest.approx(theirs, abs=0.005)
    assert corrections.snapshot(np.full_like(words, 0x7FC00000), 0) is None


def test_the_clocks_settle_ahead_of_the_host_and_behind_its_pictures():
    pacing, dice = Pacing(), np.random.default_rng(1)
    for step in range(0, 1200, 2):
        if step % 6 == 0:
            pacing.hear(step - 9, 18 + dice.integers(3), (step + dice.uniform(0, 2)) * STEP_S)
        pacing.advance(step * STEP_S)
    assert 9 + 2 < pacing.flown_step - step < 9 + 6
    assert pacing.flown_step - pacing.lag_steps < step - 9 - 6
    assert pacing.lag_steps == round(pacing.lag_steps)


def test_a_crash_soon_after_a_hit_counts_for_the_shooter():
    tables, scorer = flown([load_bundle("trainer")] * 2)[0].tables, Scorer()
    for hit_s, crash_s in ((1.0, 5.0), (20.0, 50.0)):
        scorer.note([Event(at_s=hit_s, kind="hit", by=1), Event(at_s=crash_s, kind="crash")])
    best, worst = scorer.scores(tables, ["Ann", "Bo"], here={0})
    assert (best.name, best.downs, best.is_here, worst.crashes) == ("Bo", 1, False, 2)
