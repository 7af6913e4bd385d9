"""The cost of the trainer's step beside that of JSBSim's c172p, taking turns in one run."""

import statistics
import tempfile
import time
from collections.abc import Callable

import jsbsim
import numpy as np

from aircraft.spawn import load_bundle
from components.start import Start
from components.weather import Wind
from engine.cli.output import load_physics_visibly
from engine.simulation import Simulation
from scenery.spawn import load_field

STEPS = 2400
ROUNDS = 25


def propwash_round(start: Start, wind: Wind) -> Callable[[], float]:
    simulation = Simulation([load_bundle("trainer")], load_field("flat"), wind)
    controls = np.tile(simulation.launch(start), (STEPS, 1))
    simulation.run(controls[:240])  # until it has settled on its model
    launched = simulation.snapshot()

    def measure_us() -> float:
        simulation.restore(launched)
        began_s = time.perf_counter()
        simulation.run(controls, track=False)
        elapsed_s = time.perf_counter() - began_s
        assert simulation.outcome() != "crashed"
        return elapsed_s / STEPS * 1e6

    return measure_us


def jsbsim_round(output_folder: str) -> Callable[[], float]:
    jsbsim.FGJSBBase().debug_lvl = 0
    model = jsbsim.FGFDMExec(None)
    model.set_output_path(output_folder)
    model.disable_input()
    model.load_model("c172p")
    model.disable_output()

    def measure_us() -> float:
        model["ic/h-sl-ft"], model["ic/vc-kts"] = 5000, 100
        model.reset_to_initial_conditions(0)
        model["propulsion/set-running"] = -1
        model["fcs/throttle-cmd-norm"], model["fcs/mixture-cmd-norm"] = 0.8, 0.9
        began_s = time.perf_counter()
        for _ in range(STEPS):
            model.run()
        return (time.perf_counter() - began_s) / STEPS * 1e6

    return measure_us


def main() -> None:
    load_physics_visibly()
    in_the_air, gusty = Start(height_m=200), Wind(speed_m_s=3, turbulence="light")
    with tempfile.TemporaryDirectory() as folder:
        rounds = {
            "JSBSim c172p": jsbsim_round(folder),
            "Trainer, calm": propwash_round(in_the_air, Wind()),
            "Trainer, turbulence": propwash_round(in_the_air, gusty),
            "The same, cheap model": propwash_round(Start(height_m=200, cheap_beyond_m=0), gusty),
            "Trainer, on its wheels": propwash_round(Start(mode="ground"), Wind()),
        }
        samples_us = [[measure_us() for measure_us in rounds.values()] for _ in range(ROUNDS)]
    medians_us = [statistics.median(column) for column in zip(*samples_us)]
    for name, cost_us in zip(rounds, medians_us):
        print(f"{name:<24}{cost_us:6.2f} µs a step  {cost_us / medians_us[0]:5.2f}× JSBSim")


if __name__ == "__main__":
    main()
