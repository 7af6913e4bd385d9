"""A height hold of your own, flown through turbulence and recorded."""

import engine

simulator = engine.Simulator("club", wind={"speed_m_s": 3, "turbulence": "light"}, seed=1)
trainer = simulator.spawn(engine.load_aircraft("trainer"), mode="air", height_m=60)
trainer.control(throttle=0.75)

with simulator.record("hold-height.mcap"):
    while simulator.time_s < 30:
        now = trainer.read()
        climb_m_s = min(max(0.5 * (80 - now["height_m"]), -2), 2)
        pitch = 0.06 * (climb_m_s - now["climb_m_s"]) - 0.004 * now["q_deg_s"]
        trainer.control(pitch=min(max(pitch, -1), 1), roll=-0.01 * now["roll_deg"])
        simulator.step(4)

print(f"{trainer.outcome} at {trainer.read()['height_m']:.0f} m")
