"""The aircraft alone and with no perspective, as a draughtsman's view has it."""

from systems.render.graphics.axes import aim
from systems.render.graphics.buffers import Camera, RenderTarget
from systems.render.graphics.window import Window
from systems.render.hangar.orbit import Lens
from systems.render.models.fleet import Models
from systems.render.shot import Shot


class Elevation:
    """Its texture covers the window, and is clear where there is no aircraft."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._camera = Camera(window.scene, "elevation", is_orthographic=True)
        self._target = RenderTarget(self._camera)
        self.texture = self._target.texture

    def aim(self, models: Models, lens: Lens, shot: Shot, size_m: float) -> None:
        """`shot` is the lens's, in the world."""
        window, camera = self._window, self._camera
        self._target.fit(window.target.pixels, window.preset.samples)
        self._target.buffer.set_clear_color((0.5, 0.5, 0.5, 0))
        self._target.buffer.set_clear_color_active(True)
        aim(camera, shot.eye_m, shot.ahead, shot.up)
        (width, height), (x, y), pixel_m = window.pixels, lens.middle, lens.pixel_m(shot.eye_m)
        camera.lens.set_film_size(width * pixel_m, height * pixel_m)
        camera.lens.set_film_offset((width / 2 - x) * pixel_m, (y - height / 2) * pixel_m)
        depth_m = pixel_m * lens.focal
        camera.lens.set_near_far(depth_m - 3 * size_m, depth_m + 3 * size_m)
        node = camera.get_child(0).node()
        node.scene, node.initial_state = models, models.get_parent().get_net_state()

    def close(self) -> None:
        self._target.close()
