"""The sound device, through Panda's OpenAL.

OpenAL resamples and mixes on a thread of its own, so a slow frame leaves no gap in the sound.
"""

import io
import math
import time
import wave
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from panda3d.core import (
    AudioManager,
    Filename,
    VirtualFileMountRamdisk,
    VirtualFileSystem,
    load_prc_file_data,
)

from systems.audio.synthesis.waves import LOOP_S, RATE_HZ, Sample, starting_share
from systems.audio.voice import Voice, Voices
from systems.render.silence import libraries_silenced

_FOLDER = "/propwash-sounds"  # in memory; Panda only shares a sample that it has read from a file
_SETTINGS = """
audio-library-name p3openal_audio
audio-cache-limit 512
notify-level-audio fatal
notify-level-openalAudio fatal
"""
_WIDEST_RAD = math.radians(25)
_MOST_STRIKES = 24
_TENDED_EVERY = 16  # frames; Panda queues a hundred turns of each loop
_FADE_S = 0.05


@dataclass(slots=True)
class _Loop:
    sound: Any
    rate: float
    gain: float
    pan: float


class Speaker:
    def __init__(self, manager: Any) -> None:
        self._manager = manager
        manager.audio_3d_set_drop_off_factor(0)
        self._files: dict[Sample, Any] = {}
        self._loops: dict[Hashable, _Loop] = {}
        self._strikes: deque[Any] = deque(maxlen=_MOST_STRIKES)  # a sound stops when it is let go
        self._frames = self._starts = 0

    def load(self, sample: Sample) -> None:
        if sample not in self._files:
            stream = io.BytesIO()
            with wave.open(stream, "wb") as file:
                file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
                file.writeframes(sample.words.tobytes())
            self._files[sample] = name = Filename(f"{_FOLDER}/{len(self._files)}.wav")
            VirtualFileSystem.get_global_ptr().write_file(name, stream.getvalue(), False)
            self._manager.get_sound(name, True)

    def sustain(self, voices: Voices) -> None:
        loops = self._loops
        for key, (sample, rate, gain, pan) in voices.items():
            if (loop := loops.get(key)) is None:
                loop = loops[key] = _Loop(
                    self._start_loop(Voice(sample, rate, gain, pan)), rate, gain, pan
                )
            # Each call costs more than working the sound out, so none is made that can't be heard.
            if abs(rate - loop.rate) > 5e-4 * rate:
                loop.rate = rate
                loop.sound.set_play_rate(rate)
            if abs(gain - loop.gain) > 0.02 * gain:
                loop.gain = gain
                loop.sound.set_volume(gain)
            if abs(pan - loop.pan) > 0.03:
                loop.pan = pan
                _place(loop.sound, pan)
        if len(loops) > len(voices):
            for key in loops.keys() - voices.keys():
                loops.pop(key).sound.stop()
        self._frames += 1
        if self._frames % _TENDED_EVERY == 0:
            self._manager.update()

    def strike(self, voice: Voice) -> None:
        self._strikes.append(sound := self._sound(voice))
        sound.play()

    def close(self) -> None:
        if self._loops:  # OpenAL fades a change of volume, but cuts off a sound that is stopped
            self._manager.set_volume(0)
            time.sleep(_FADE_S)
        self._manager.stop_all_sounds()
        self._manager.shutdown()

    def _start_loop(self, voice: Voice) -> Any:
        self._starts += 1
        sound = self._sound(voice)
        sound.set_loop(True)
        sound.set_time(starting_share(self._starts) * LOOP_S)
        sound.play()
        return sound

    def _sound(self, voice: Voice) -> Any:
        self.load(voice.sample)
        sound = self._manager.get_sound(self._files[voice.sample], True)
        sound.set_play_rate(voice.rate)
        sound.set_volume(voice.gain)
        _place(sound, voice.pan)
        return sound


def _place(sound: Any, pan: float) -> None:
    """Panda's OpenAL has no balance, so the sound is put on an arc before the listener."""
    sound.set_3d_attributes(math.sin(pan * _WIDEST_RAD), math.cos(pan * _WIDEST_RAD), 0, 0, 0, 0)


@contextmanager
def open_speaker() -> Iterator[Speaker | None]:
    """None if there is no device. It must precede the window: Panda picks a library only once."""
    load_prc_file_data("", _SETTINGS)
    with libraries_silenced():
        manager = AudioManager.create_AudioManager()
    if not manager.is_valid():
        yield None
        return
    files = VirtualFileSystem.get_global_ptr()
    files.mount(VirtualFileMountRamdisk(), _FOLDER, 0)
    try:
        with closing(Speaker(manager)) as speaker:
            yield speaker
    finally:
        files.unmount_point(_FOLDER)
