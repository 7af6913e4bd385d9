"""The pre-flight check of the controls: does each surface move the right way?"""

from collections.abc import Iterator
from typing import NamedTuple

from aircraft.assembly import Placed, assemble
from components.aero.hinged import Slat
from components.control.channels import HANDS_OFF, NO_GAINS, Channels, CommandRow
from components.control.servo import ServoRow
from engine.analysis.bench import Bench
from engine.analysis.derivatives import Condition, coefficients
from systems.bench.tunnel import Stall

_MOMENTS = {"roll": "Cl", "pitch": "Cm", "yaw": "Cn"}
_STICK = 0.3
_FAINT = 0.05  # of the strongest surface's moment
# A gain under this share of a mix's largest is a helper, which may push the other way on purpose.
_HELPER = 0.5


class Reversal(NamedTuple):
    stick: str
    parts: list[str]
    is_whole: bool
    """Whether no other surface does that job properly."""


def reversals(bench: Bench, stall: Stall) -> Iterator[Reversal]:
    """Surfaces are tried one at a time, since a reversed half only cancels its twin."""
    simulation = bench.simulation
    fitted = assemble(simulation.bundles[0], slot=0)
    mixes = [command.mix for command in _servo_commands(bench)]
    for stick in _MOMENTS:
        effects = {
            row: _effect(bench, stall, row, stick)
            for row, (mix, ref) in enumerate(zip(mixes, simulation.layout.servos))
            if getattr(mix, stick) and _can_steer(fitted[ref.part], ref.control)
        }
        faint = max(_FAINT * max(map(abs, effects.values()), default=0.0), 1e-6)
        is_whole = not any(effect > faint for effect in effects.values())
        is_cancelled = sum(effects.values()) < faint
        parts = [
            fitted[simulation.layout.servos[row].part].part.name
            for row, effect in effects.items()
            if effect < -faint and (is_cancelled or not _is_helper(mixes[row], stick))
        ]
        if parts:
            yield Reversal(stick, list(dict.fromkeys(parts)), is_whole)


def _can_steer(placed: Placed, control: int | None) -> bool:
    """A slat may come out with a stick, but has no right way to push."""
    devices = dict(enumerate(placed.panel.devices if placed.panel else ()))
    return control is not None and not isinstance(devices.get(control), Slat)


def _servo_commands(bench: Bench) -> list[CommandRow]:
    tables = bench.simulation.tables
    return [tables[CommandRow][servo.command] for servo in tables[ServoRow]]


def _is_helper(mix: Channels, stick: str) -> bool:
    gain: float = abs(getattr(mix, stick))
    return gain < _HELPER * max(map(abs, mix))


def _effect(bench: Bench, stall: Stall, row: int, stick: str) -> float:
    """The moment from one servo alone, which is positive if it does what the stick asks."""
    commands = _servo_commands(bench)
    mixes = [command.mix for command in commands]
    for index, command in enumerate(commands):
        command.mix = mixes[index] if index == row else NO_GAINS
    try:
        middle_rad = (stall.alpha_rad + stall.negative_alpha_rad) / 2
        pushed, pulled = (
            coefficients(
                bench, 2 * stall.speed_m_s, HANDS_OFF, Condition(middle_rad, **{stick: by})
            )
            for by in (_STICK, -_STICK)
        )
    finally:
        for command, mix in zip(commands, mixes):
            command.mix = mix
    # A model with no ailerons has its rudder on the roll stick, and banks by yawing.
    names = ("Cl", "Cn") if stick == "roll" else (_MOMENTS[stick],)
    return max((pushed[name] - pulled[name] for name in names), key=abs)
