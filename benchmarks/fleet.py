"""How the cost of a step grows with aircraft, with rounds in the air and with debris."""

import time

import numpy as np
from numpy.typing import ArrayLike

from aircraft.bundle import Bundle
from aircraft.spawn import load_bundle
from components.control.channels import HANDS_OFF
from components.control.flight_controller import Mode
from components.flight.start import Start
from components.structure.joint import JointRow
from components.weapons.gun import RoundRow
from engine.cli.output import load_physics_visibly
from engine.sim.simulation import Simulation
from scenery.spawn import load_field

_STEPS = 60


def spread_out(bundle: Bundle, count: int, apart_m: float, **start: object) -> Simulation:
    simulation = Simulation([bundle] * count, load_field("flat"))
    for slot in range(count):
        spot_m = [apart_m * place for place in divmod(slot, 25)]
        simulation.launch(Start.model_validate({"height_m": 900, "spot_m": spot_m} | start), slot)
    return simulation


def step_us(simulation: Simulation, sticks: ArrayLike, settling_s: float = 0.0) -> float:
    def controls(steps: int) -> ArrayLike:
        return np.tile(sticks, (steps, len(simulation.bundles), 1))

    simulation.run(controls(round(settling_s * 120)), track=False)
    settled, batch, costs_s = simulation.snapshot(), controls(_STEPS), []
    for _ in range(7):
        simulation.restore(settled)
        began_s = time.perf_counter()
        simulation.run(batch, track=False)
        costs_s.append(time.perf_counter() - began_s)
    return min(costs_s) / _STEPS * 1e6


def main() -> None:
    load_physics_visibly()
    trainer, jet = load_bundle("trainer"), load_bundle("jet")
    cruising = HANDS_OFF._replace(throttle=0.55)
    for count in (1, 10, 100, 500):
        cost_us = step_us(spread_out(trainer, count, 60), cruising)
        print(f"{count:4} trainers {cost_us:9.1f} µs a step, {cost_us / count:5.2f} each")

    piloted = cruising._replace(mode=Mode.HOLD)
    cost_us = step_us(spread_out(trainer, 50, 60, cheap_beyond_m=0), piloted, 2)
    print(f"  50 flown by the computer {cost_us:6.1f} µs a step")

    for count in (4, 13, 40):
        jets = spread_out(jet, count, 300)
        quiet_us = step_us(jets, HANDS_OFF._replace(throttle=0.3, gear=0))
        firing_us = step_us(jets, HANDS_OFF._replace(throttle=0.3, gear=0, fire=1), 4.1)
        rounds = sum(shot.is_flying for shot in jets.tables[RoundRow])
        print(f"{rounds:5} rounds among {count} jets {firing_us - quiet_us:7.1f} µs a step")

    for count in (1, 10, 100):
        wrecks = spread_out(trainer, count, 60)
        for joint in wrecks.tables[JointRow]:
            joint.strength_n = 1e-9
        cost_us = step_us(wrecks, HANDS_OFF, 3)
        pieces = sum(body.is_used for body in wrecks.tables.bodies)
        print(f"{pieces:5} falling pieces {cost_us:9.1f} µs a step, {cost_us / pieces:5.2f} each")


if __name__ == "__main__":
    main()
