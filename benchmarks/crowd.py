"""The Python in a frame of the real game, with fifty computer-flown aircraft."""

import time

from aircraft.spawn import load_bundle
from aircraft.tag_gun import armed
from benchmarks.player import Player, open_game
from components.control.flight_controller import Mode
from components.flight.start import Start
from engine.cli.output import load_physics_visibly
from engine.game.flight.components import Traffic
from engine.sim.simulation import Simulation
from scenery.spawn import load_field

COUNT = 50
FRAME_S = 1 / 30


def join_crowd(player: Player, mode: Mode) -> None:
    simulation = Simulation([armed(load_bundle("trainer"))] * (COUNT + 1), load_field("club"))
    others = []
    for slot in range(1, COUNT + 1):
        north_m, east_m = (90.0 * place - 270 for place in divmod(slot, 7))
        start = Start(height_m=80 + slot, spot_m=(north_m, east_m), cheap_beyond_m=0)
        others.append(simulation.launch(start, slot)._replace(mode=mode))
    player.game._fly(simulation, Start(height_m=70), None)
    player.screen = player.game.flight
    player.game.flight.add(Traffic(others))
    player.play(3, "space")


def python_ms(player: Player, frames: int = 300) -> float:
    began_s = time.thread_time()
    for _ in range(frames):
        player.loop.make_frame(player.screen, FRAME_S)
    return 1000 * (time.thread_time() - began_s) / frames


def main() -> None:
    load_physics_visibly()
    with open_game({"views.view": "chase"}) as player:
        player.fly("chase", start="air")
        player.play(1, "space")
        costs_ms = {"Alone": python_ms(player)}
        for name, mode in (("cruising", Mode.HOLD), ("in one dogfight", Mode.FIGHT)):
            join_crowd(player, mode)
            costs_ms[f"With {COUNT} {name}"] = python_ms(player)
    for name, cost_ms in costs_ms.items():
        print(f"{name:<26}{cost_ms:5.2f} ms of Python a frame")


if __name__ == "__main__":
    main()
