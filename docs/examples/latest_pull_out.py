"""How late can a dive be left? Snapshots try each moment without flying the dive again."""

import engine

simulator = engine.Simulator()
aerobat = simulator.spawn(
    engine.load_aircraft("aerobat"),
    mode="free",
    height_m=60,
    velocity_m_s=(10, 0, 17),
    attitude_deg=(0, -60, 0),
)

while True:
    diving, height_m = simulator.snapshot(), aerobat.read()["height_m"]
    aerobat.control(pitch=0.25)
    simulator.step(round(1.5 / simulator.step_s))
    if aerobat.outcome != "flying":
        break
    simulator.restore(diving)
    simulator.step(6)

print(f"A quarter of the elevator is too little from {height_m:.0f} m")
