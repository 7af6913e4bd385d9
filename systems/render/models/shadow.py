"""The aircraft's shadow, on the ground and on itself.

The sun's camera frames the aircraft alone and travels with it, so the shadow is as sharp from
300 m as on the runway, and does not shimmer.
"""

from typing import Any, NamedTuple

from panda3d.core import (
    BitMask32,
    Camera,
    ColorWriteAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4f,
    OrthographicLens,
    SamplerState,
    Texture,
    WindowProperties,
)

from components.base.errors import InputError
from components.base.vectors import DOWN, Vec, cross
from systems.render import gpu

_SEEN_BY_SUN = BitMask32.bit(1)
_WIDEST = 12.0  # times the whole aircraft; debris that has gone farther casts no shadow
_TO_TEXTURE = LMatrix4f.scale_mat(0.5) * LMatrix4f.translate_mat(0.5, 0.5, 0.5)


class Ball(NamedTuple):
    """A sphere round a node's geometry, in that node's axes."""

    node: gpu.Node
    centre_m: Any
    radius_m: float


def cast_no_shadow(node: gpu.Node) -> None:
    node.hide(_SEEN_BY_SUN)


class Shadow:
    def __init__(self, output: Any, scene: gpu.Node, size: int, sun: Vec) -> None:
        self._scene, self._size = scene, size
        self._lens = OrthographicLens()
        self.casters = gpu.group(scene, "casters")
        """What is under this node casts a shadow."""
        self._camera = self.casters.attach_new_node(Camera("sun", self._lens))
        self._camera.look_at(gpu.vector(-sun), gpu.vector(cross(sun, DOWN)))
        self._camera.node().set_scene(self.casters)
        self._camera.node().set_camera_mask(_SEEN_BY_SUN)
        plain = gpu.group(None, "plain")
        gpu.shade(plain, "caster", priority=10)
        plain.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off), 10)
        self._camera.node().set_initial_state(plain.get_state())

        depth = _depth_texture()
        self._buffer = _depth_buffer(output, size, depth)
        self._buffer.make_display_region().set_camera(self._camera)
        scene.set_shader_inputs(shadow=depth, world_to_shadow=_TO_TEXTURE, shadow_texel_m=0.0)

    def close(self) -> None:
        self._camera.remove_node()  # it refers to its own parent, which would keep the whole scene
        self._buffer.clear_render_textures()
        self._buffer.engine.remove_window(self._buffer)

    def follow(self, balls: list[Ball], size_m: float) -> None:
        """Frames the first ball, and all the others that are near it."""
        centres_m = [self._camera.get_relative_point(b.node, b.centre_m) for b in balls]
        low_m = high_m = centres_m[0]
        for centre_m, ball in zip(centres_m, balls):
            if (centre_m - centres_m[0]).length() < _WIDEST * size_m / 2:
                low_m, high_m = (
                    low_m.fmin(centre_m - ball.radius_m),
                    high_m.fmax(centre_m + ball.radius_m),
                )
        self._camera.set_pos(self._camera, (low_m + high_m) / 2)
        # The width changes in steps, since a texel that changed every frame would crawl.
        width_m = size_m * 1.15
        while width_m < 1.02 * max(high_m - low_m):
            width_m *= 1.4
        self._lens.set_film_size(width_m, width_m)
        self._lens.set_near_far(-width_m, width_m)
        to_camera = self._scene.get_mat(self._camera)
        self._scene.set_shader_inputs(
            world_to_shadow=to_camera * self._lens.get_projection_mat() * _TO_TEXTURE,
            shadow_texel_m=width_m / self._size,
        )


def _depth_texture() -> Any:
    depth = Texture("shadow")
    depth.minfilter = depth.magfilter = SamplerState.FT_shadow
    depth.wrap_u = depth.wrap_v = SamplerState.WM_clamp  # nothing is ever drawn on its rim
    return depth


def _depth_buffer(output: Any, size: int, depth: Any) -> Any:
    properties = FrameBufferProperties()
    properties.set_depth_bits(16)
    buffer = output.engine.make_output(
        output.pipe,
        "shadow",
        -1,
        properties,
        WindowProperties.size(size, size),
        GraphicsPipe.BF_refuse_window,
        output.gsg,
        output,
    )
    if buffer is None:
        raise InputError("The graphics driver can't draw off screen. Update it and try again.")
    buffer.add_render_texture(depth, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
    buffer.set_clear_color_active(False)
    buffer.set_clear_depth_active(True)
    return buffer
