"""What programs may rely on. It is kept small, since whatever is offered here stays for good."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from aircraft.bundle import Bundle
from aircraft.dolly import ready_for
from aircraft.links import with_attached_files
from aircraft.spawn import load_bundle
from components.base.errors import CannotFlyError as CannotFlyError
from components.base.errors import InputError as InputError
from components.control.channels import Channels
from components.flight.event import SCENIC_KINDS
from components.flight.failure import MOST_FAILURES, Failure
from components.flight.rate import DEFAULT_RATE_HZ
from components.flight.start import Start
from engine.recording.writer import Recorder
from engine.sim.failures.plan import Planned, check
from engine.sim.scenario import SCENARIO_FORMAT, Cue, Scenario
from engine.sim.simulation import Simulation
from scenery.spawn import load_field


def load_aircraft(source: str | Path | Mapping[str, Any]) -> Bundle:
    """From a name, a path, or a bundle's JSON as a dictionary."""
    if isinstance(source, Mapping):
        attached = with_attached_files(deepcopy(dict(source)), Path("the aircraft"))
        return Bundle.parse(attached, "the aircraft").self_contained()
    return load_bundle(source)


def _plain(keys: Mapping[str, Any]) -> dict[str, Any]:
    """With Python's numbers for numpy's, whose integers and flags the formats refuse."""

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return _plain(value)
        return value.tolist() if isinstance(value, np.generic | np.ndarray) else value

    return {key: plain(value) for key, value in keys.items()}


@dataclass(frozen=True)
class _Snapshot:
    owner: "Simulator"
    simulation: Simulation | None
    state: bytes
    controls: tuple[tuple["Aircraft", Channels], ...]
    planned: tuple[Planned, ...]
    draws: int


class Simulator:
    """A field, its air, and the aircraft on it."""

    def __init__(
        self,
        field: str | Path = "flat",
        *,
        wind: Mapping[str, Any] | None = None,
        seed: int = 0,
        damage: bool = True,
        rate_hz: int = DEFAULT_RATE_HZ,
    ) -> None:
        keys = _plain({"wind": wind or {}, "seed": seed, "damage": damage, "rate_hz": rate_hz})
        keys["format"] = SCENARIO_FORMAT
        self._setting, self._field = Scenario.parse(keys, "Simulator"), load_field(field)
        self._simulation: Simulation | None = None
        self._controls: dict[Aircraft, Channels] = {}
        self._recorder: Recorder | None = None
        self._draws = 0

    @property
    def step_s(self) -> float:
        return 1 / self._setting.rate_hz

    @property
    def time_s(self) -> float:
        return self._simulation.time_s if self._simulation else 0.0

    def spawn(self, aircraft: Bundle, **start: Any) -> "Aircraft":
        """`start` has the keys of a scenario's. Those already flying are not disturbed."""
        self._refuse_while_recording("spawn")
        if not isinstance(aircraft, Bundle):
            raise InputError("spawn: takes what load_aircraft returns.")
        how, setting = Start.parse(_plain(start), "spawn"), self._setting
        bundle = ready_for(how, aircraft)
        simulation = (
            self._simulation.joined_by(bundle)
            if self._simulation
            else Simulation(
                [bundle], self._field, setting.wind, setting.seed, setting.rate_hz, setting.damage
            )
        )
        spawned = Aircraft(self, len(self._controls))
        self._controls[spawned] = simulation.launch(how, len(self._controls))
        self._simulation = simulation
        return spawned

    def step(self, count: int = 1) -> list[dict[str, Any]]:
        """Returns what happened, as `propwash run --json` lists it."""
        if not isinstance(count, int | np.integer):
            raise InputError(f"step: takes a whole number of steps, not {count!r}.")
        if count < 0:
            raise InputError(f"step: can't take {count} steps. To go back, restore a snapshot.")
        simulation, events = self._flying(), []
        controls = np.array(list(self._controls.values()))
        for done in range(0, count, simulation.rate_hz):  # a second at a time
            batch = np.tile(controls, (min(count - done, simulation.rate_hz), 1, 1))
            stretch = simulation.run(batch, track=self._recorder is not None)
            events += [event for event in stretch.events if event.kind not in SCENIC_KINDS]
            if self._recorder:
                self._recorder.append(stretch)
        return [event.model_dump(exclude_none=True) for event in events]

    def snapshot(self) -> object:
        """All that can change, for `restore` on this simulator."""
        state = self._simulation.snapshot() if self._simulation else b""
        planned = self._simulation.planned if self._simulation else ()
        controls = tuple(self._controls.items())
        return _Snapshot(self, self._simulation, state, controls, planned, self._draws)

    def restore(self, snapshot: object) -> None:
        """Aircraft that were spawned after it are gone."""
        self._refuse_while_recording("restore")
        if not (isinstance(snapshot, _Snapshot) and snapshot.owner is self):
            raise InputError("restore: this is not a snapshot of this simulator.")
        self._simulation, self._controls = snapshot.simulation, dict(snapshot.controls)
        self._draws = snapshot.draws
        if self._simulation:
            self._simulation.restore(snapshot.state)
            self._simulation.planned = snapshot.planned

    def state_hash(self) -> str:
        return self._flying().state_hash()

    @contextmanager
    def record(self, path: str | Path) -> Iterator[None]:
        """The steps that are taken inside the `with` block go to a recording."""
        self._refuse_while_recording("record")
        recorder = self._recorder = Recorder(Path(path), self._flying())
        try:
            yield
        finally:
            self._recorder = None
            recorder.close()
        if recorder.problem:
            raise InputError(recorder.problem)

    def _flying(self) -> Simulation:
        if self._simulation is None:
            raise InputError("The simulator has no aircraft yet. Spawn one first.")
        return self._simulation

    def _refuse_while_recording(self, action: str) -> None:
        if self._recorder:
            raise InputError(f"{action}: can't be done during a recording. Do it before or after.")


class Aircraft:
    """One of a simulator's, as `spawn` returns it."""

    def __init__(self, simulator: Simulator, slot: int) -> None:
        self._simulator, self.slot = simulator, slot

    def control(self, **channels: float) -> None:
        """Each holds until it is changed."""
        if "at_s" in channels:
            raise InputError("control: 'at_s' is not a channel. Step to that time instead.")
        cue = Cue.parse({"at_s": 0} | _plain(channels), "control")
        self._simulation()  # which refuses one that is gone
        controls = self._simulator._controls
        controls[self] = cue.applied_to(controls[self])

    def fail(self, kind: str, **keys: Any) -> None:
        """With the keys of a scenario's failure. Its `at_s` counts from now."""
        failure, simulation = (
            Failure.parse(_plain(keys) | {"kind": kind}, "fail"),
            self._simulation(),
        )
        check([failure], simulation.sites(self.slot), "fail")
        waiting = (each for each in simulation.planned if each.step > simulation.step_count)
        if sum(each.slot == self.slot for each in waiting) >= MOST_FAILURES:
            raise InputError(f"fail: an aircraft can have at most {MOST_FAILURES} waiting.")
        simulation.plan(failure, self._simulator._draws, self.slot, simulation.time_s)
        self._simulator._draws += 1

    def failures(self) -> dict[str, list[str]]:
        """The kinds that it can have, each with its parts."""
        sites = self._simulation().sites(self.slot)
        return {kind: sites.parts(kind) for kind in sites.kinds}

    def read(self) -> dict[str, float]:
        """By the names of the telemetry's columns."""
        simulation = self._simulation()
        return {"time_s": simulation.time_s} | simulation.frame().readings(self.slot)

    @property
    def outcome(self) -> str:
        """`flying`, `landed` or `crashed`."""
        return self._simulation().outcome(self.slot)

    def _simulation(self) -> Simulation:
        if self not in self._simulator._controls:
            raise InputError("This aircraft is gone: a snapshot from before it has been restored.")
        return self._simulator._flying()
