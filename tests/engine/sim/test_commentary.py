import json
import re

from pytest import approx

from tests.support import Flight, entity_of, field_of, free, propwash, rig, source_of


def test_a_gentle_landing_is_smooth_and_measured_from_the_target():
    field = field_of(cover="asphalt", target_m=[30, 40])
    verdict = Flight("trainer", free(0.21, velocity_m_s=(0, 0, 0.5)), field).fly(2).verdict
    assert (verdict.verdict, verdict.broken) == ("smooth", ())
    assert (verdict.distance_m, verdict.sink_m_s) == approx((50, 0.6), abs=0.15)


def test_a_hard_landing_is_rough():
    verdict = Flight("trainer", free(0.21, velocity_m_s=(0, 0, 2.5))).fly(3).verdict
    assert (verdict.verdict, verdict.cause) == ("rough", "came down hard, sinking 2.5 m/s")


def test_a_stall_in_a_turn_is_named_with_its_height_and_side():
    flight = Flight("aerobat", free(5, velocity_m_s=(9, 0, 0), attitude_deg=(-45, 8, 0)))
    verdict = flight.fly(5, pitch=1).verdict
    assert verdict.verdict == "crash"
    assert re.fullmatch("stalled at [45] m in a left turn", verdict.cause)


def test_a_failure_in_the_air_is_the_cause_of_the_crash_that_follows():
    source = source_of("trainer")
    entity_of(source, "wing")["joint"] = {"limit_g": 3}
    flight = Flight(rig(*source["entities"]), {"height_m": 20, "speed_m_s": 19})
    verdict = flight.fly(12, pitch=1).verdict
    assert (verdict.verdict, verdict.cause) == ("crash", "wing failed at 3 g")
    assert set(verdict.broken) == set(flight.broken)


def test_the_command_prints_the_verdict_and_can_turn_damage_off():
    assert "crash: dived into the ground at 2" in propwash("run", "trainer", "dive").stdout
    events = json.loads(propwash("run", "trainer", "dive", "--no-damage", "--json").stdout)[
        "events"
    ]
    assert "break" not in {event["kind"] for event in events}
    assert events[-1]["broken"] == []
