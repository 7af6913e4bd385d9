"""Scripted frames for the audio processor, and a plain mixer to listen to it with."""

import math
from dataclasses import replace

import numpy as np

from components.base.math.vectors import FORWARD, ZERO, Vec
from components.flight.frame import Frame
from engine.game.shell.drawing import Drawing
from engine.game.shell.screen import Screen
from engine.game.shell.settings import Sound
from engine.sim.simulation import Simulation
from scenery.spawn import load_field
from systems.audio.output.mixer import Mixer
from systems.audio.processor import AudioProcessor
from systems.audio.synthesis.waves import RATE_HZ
from systems.render.picture import Picture, Subject
from systems.render.shot import Shot
from tests.support import lump, rig

FRAME_S = 0.04
BATTERY = lump(name="pack", battery={"cells": 3, "capacity_mah": 2000})


def powered(count=1, drive=None, **propeller):
    drive = drive or {"motor": {"kv": 1000}}
    propeller = {"diameter_in": 10, "pitch_in": 6} | propeller
    rotors = [lump(0.1, name=f"rotor{n}", propeller=propeller, **drive) for n in range(count)]
    return rig(BATTERY, *rotors)


class Tape:
    """An output that keeps what it was asked to play in each frame."""

    def __init__(self):
        self.loops, self.strikes = [], []

    def load(self, sample):
        pass

    def sustain(self, voices):
        self.loops.append(dict(voices))

    def strike(self, voice):
        self.strikes.append((len(self.loops) * FRAME_S, voice))

    def signal(self, seconds=1.0, with_wind=False):
        """The loops of the last frame, held for that long."""
        steps, total = np.arange(round(seconds * RATE_HZ)), np.zeros(round(seconds * RATE_HZ))
        for key, (sample, rate, gain, _) in self.loops[-1].items():
            if with_wind or key[0] != "wind":
                places = np.arange(len(sample.words))
                at = steps * rate % len(places)
                total += gain * np.interp(at, places, sample.words / 32767)
        return total


class Studio:
    """The listener stands at the origin and faces north. Every aircraft does the same."""

    def __init__(self, *bundles, field="flat", **choices):
        simulation = Simulation(list(bundles), load_field(field))
        self.layout, self.world = simulation.frame().layout, simulation.world
        self.picture = Picture("rig", "pilot", events=[], shot=Shot(ZERO, FORWARD, 1.0, 0.1))
        self.screen = Screen(self.world, self.picture)
        self.tape, self.choices, self.time_s = Tape(), Sound(**choices), 0.0
        with self.world:
            self.audio = AudioProcessor(Mixer(self.tape), lambda: self.choices)
            Drawing(Subject(self.world), audio=self.audio).install()

    def play(
        self, seconds, at_m=(5, 0, 0), north_m_s=0, ear_m_s=0, speed=1, rpm=0, record=None, **more
    ):
        """`at_m` is where the aircraft is at time 0, and `more` are its readings."""
        readings = {"ground_speed_m_s": abs(north_m_s), "track_deg": 180 * (north_m_s < 0)}
        readings |= {"rpm": np.max(rpm), "throttle": 1, "mass_kg": 1, "height_m": 10} | more
        for _ in range(round(seconds / FRAME_S)):
            self.time_s += speed * FRAME_S
            words = np.zeros((), self.layout.dtype)
            words["time_s"], words["blades"] = self.time_s, 1
            words["rotors_rad_s"] = np.multiply(rpm, math.pi / 30)
            words["poses"][:, :3] = Vec(*at_m) + FORWARD * (north_m_s * self.time_s)
            words["readings"] = [readings.get(name, 0) for name in self.layout.readings]
            for name, value in (record or {}).items():
                words[name] = value
            self.picture.frame = Frame(self.layout, words)
            self.picture.shot = self.picture.shot._replace(eye_m=FORWARD * (ear_m_s * self.time_s))
            self.screen.process(FRAME_S)
        return self

    def switch_screen(self):
        """To another picture of the same flight in an empty world, as a replay does."""
        self.picture = replace(self.picture)
        self.screen = Screen(type(self.world)(), self.picture)
        with self.screen.world:
            Drawing(Subject(self.world), audio=self.audio).install()


def spectrum(signal):
    amplitudes = np.abs(np.fft.rfft(signal * np.hanning(len(signal)), 8 * len(signal)))
    return np.fft.rfftfreq(8 * len(signal), 1 / RATE_HZ), amplitudes


def pitch_hz(signal):
    hz, amplitudes = spectrum(signal)
    return hz[amplitudes.argmax()]


def level(signal, low_hz=0, high_hz=RATE_HZ):
    hz, amplitudes = spectrum(signal)
    return np.linalg.norm(amplitudes[(hz >= low_hz) & (hz <= high_hz)])
