"""A camera that draws into a texture, at whatever size is asked of it."""

import math
from typing import Any

from panda3d.core import (
    Camera,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    PerspectiveLens,
    SamplerState,
    Texture,
    WindowProperties,
)

from components.base.errors import InputError
from systems.render import gpu
from systems.render.shot import Shot

FAR_M = 150_000.0


class RenderTarget:
    def __init__(self, output: Any, scene: gpu.Node, name: str) -> None:
        self.lens = PerspectiveLens()
        self.camera = scene.attach_new_node(Camera(name, self.lens))
        self.texture = Texture(name)
        self.texture.minfilter = self.texture.magfilter = SamplerState.FT_linear
        self.texture.wrap_u = self.texture.wrap_v = SamplerState.WM_clamp
        self.pixels = (0, 0)
        self.buffer: Any = None
        self._output, self._samples = output, 0

    def fit(self, pixels: tuple[int, int], samples: int) -> None:
        if self.buffer is None or samples != self._samples:
            self._open(pixels, samples)
        elif pixels != self.pixels:
            self.buffer.set_size(*pixels)
        self.pixels, self._samples = pixels, samples

    def aim(self, shot: Shot, aspect: float, shift: float = 0.0, rise: float = 0.0) -> None:
        """`shift` and `rise` move the shot's middle right and up, in heights of the picture."""
        self.camera.set_pos_quat(gpu.vector(shot.eye_m), gpu.facing(shot.ahead, shot.up))
        self.lens.set_near_far(shot.near_m, FAR_M)
        self.lens.set_film_size(aspect, 1)
        self.lens.set_film_offset(-shift, -rise)
        self.lens.set_focal_length(0.5 / math.tan(shot.height_rad / 2))

    def close(self) -> None:
        self._release()
        self.camera.remove_node()

    def _release(self) -> None:
        if self.buffer is not None:
            self.buffer.clear_render_textures()
            self._output.engine.remove_window(self.buffer)

    def _open(self, pixels: tuple[int, int], samples: int) -> None:
        output = self._output
        self._release()
        properties = FrameBufferProperties()
        properties.set_rgba_bits(8, 8, 8, 8)  # four channels are a software renderer's fast path
        properties.set_depth_bits(24)
        properties.set_multisamples(samples)
        self.buffer = output.engine.make_output(
            output.pipe,
            self.camera.name,
            output.sort - 1,
            properties,
            WindowProperties.size(*pixels),
            GraphicsPipe.BF_refuse_window | GraphicsPipe.BF_resizeable,
            output.gsg,
            output,
        )
        if self.buffer is None:
            raise InputError("The graphics driver can't draw off screen. Update it and try again.")
        self.buffer.add_render_texture(self.texture, GraphicsOutput.RTM_bind_or_copy)
        self.buffer.set_clear_color_active(False)  # the sky covers whatever nothing else does
        self.buffer.set_clear_depth_active(True)
        self.buffer.make_display_region().set_camera(self.camera)
