"""A stretch of a recording as an MP4 file, drawn frame by frame in a window."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import av
import numpy as np
from numpy.typing import NDArray
from rich.console import Console
from rich.progress import track

from components.base.errors import InputError
from components.base.storage.files import write_atomically
from engine.game.replay.screen import Replay
from engine.game.shell.loop import Loop, open_loop
from engine.game.shell.recovery import Recovery
from engine.game.shell.settings import Sound, open_settings
from engine.game.shell.worlds import recorded_world
from engine.recording.reader import Recording
from systems.audio.output.mixer import Mixer
from systems.audio.output.soundtrack import Soundtrack
from systems.audio.processor import AudioProcessor
from systems.audio.synthesis.waves import RATE_HZ
from systems.render.picture import Picture

_PER_S = 30
_PIXELS = (1280, 720)
_LEAD_IN_S = 0.5  # not filmed: the camera settles, and the sound fades in

type Take = tuple[NDArray[np.uint8], NDArray[np.float32]]
"""One frame's picture and sound."""


def film(
    recording: Recording,
    path: Path,
    times_s: tuple[float, float],
    view: str,
    speed: float,
    slot: int,
) -> None:
    window = {"graphics.full_screen": False, "graphics.window_pixels": _PIXELS}
    settings = open_settings({"views.view": view} | window)
    with write_atomically(path) as file, open_loop(settings, is_timed=True) as loop:

        def shoot() -> None:
            try:
                _encode(_takes(loop, recording, times_s, speed, slot), file)
            except av.FFmpegError as error:
                raise InputError(f"{path}: can't be written: {error.strerror}.") from None

        Recovery(loop, is_timed=True).keep_open(shoot)
        if loop.window.is_closing:
            raise InputError(f"{path}: was stopped before its end, and is not saved.")


def _takes(
    loop: Loop, recording: Recording, times_s: tuple[float, float], speed: float, slot: int
) -> Iterator[Take]:
    start_s, stop_s = times_s
    world = recorded_world(recording.header)
    picture = Picture("", loop.settings.now.views.view, shows_hud=False)
    replay = Replay(world, picture, None, recording)
    replay.follow(slot)
    replay.playhead.speed = speed
    soundtrack, sound = Soundtrack(), Sound()
    drawing = loop.silent_drawing(world)
    with world:
        audio = AudioProcessor(Mixer(soundtrack), lambda: sound)
    replay.draw_with(drawing._replace(audio=audio))
    count = math.floor((stop_s - start_s) / speed * _PER_S + 1e-6) + 1
    console = Console(stderr=True)
    frames = range(-round(_LEAD_IN_S * _PER_S), count)
    for frame in track(frames, "Filming", console=console, disable=not console.is_terminal):
        if loop.window.is_closing:
            return
        replay.playhead.seek(start_s + frame * speed / _PER_S)
        loop.make_frame(replay, 1 / _PER_S)
        heard = soundtrack.take(RATE_HZ // _PER_S)
        if frame >= -1:
            seen = loop.window.capture()
        if frame >= 0:
            yield seen, heard


def _encode(takes: Iterator[Take], file: IO[bytes]) -> None:
    with av.open(file, "w", format="mp4") as movie:
        video = movie.add_stream("h264", _PER_S, {"crf": "20", "preset": "veryfast"})
        (video.width, video.height), video.pix_fmt = _PIXELS, "yuv420p"
        audio = movie.add_stream("aac", RATE_HZ, layout="stereo")
        for index, (seen, heard) in enumerate(takes):
            image = av.VideoFrame.from_ndarray(seen, format="rgb24")
            samples = av.AudioFrame.from_ndarray(heard, format="fltp", layout="stereo")
            image.pts, samples.pts, samples.sample_rate = index, index * heard.shape[1], RATE_HZ
            movie.mux([*video.encode(image), *audio.encode(samples)])
        movie.mux([*video.encode(None), *audio.encode(None)])
