"""The tab that places the FPV camera, with a preview through its lens."""

import math
from functools import partial

from imgui_bundle import imgui

from aircraft.edits.parts import add_part, free_id, remove_component
from aircraft.edits.values import Json, entity_of, index_of, set_at
from aircraft.entity import Entity
from aircraft.form_fields import describe
from components.base.math.vectors import DOWN, FORWARD, Vec, from_euler, rotation
from components.control.camera import Camera
from components.structure.hull import Hull
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.tabs.forms import Form, whole_slot
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.viewport import Handle, Pointing
from engine.game.shell.loop import Loop
from systems.render.camera.onboard import Mount, find_mount, lens_shot
from systems.render.graphics import buffers
from systems.render.hangar import theme, widgets
from systems.render.hangar.gui import gui_of

_ASPECT = 16 / 9
_PROUD = 0.015  # of the aircraft's size: how far the lens stands off the skin that was clicked
_TURNS = (("Tilt up", 1, 90), ("Pan right", 2, 180), ("Roll", 0, 180))
_OWN_KEYS = {
    "camera",
    "mass",
    "paint",
    "joint",
    "fitted",
    "id",
    "position_m",
    "rotation_deg",
    "parent",
}
_POSITION = next(field for field in describe(Entity) if field.key == "position_m")
_LENS = next(field for field in describe(Camera) if field.key == "field_of_view_deg")


class CameraTab(Tab):
    """Every change is a trial until it is kept, so cancelling leaves no trace."""

    name, place = "Camera", 50

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._window = window = loop.window
        self._target = buffers.RenderTarget(buffers.Camera(window.scene, "lens"))
        self._turns_deg: list[float] | None = None
        self._lens_deg: float | None = None

    def leave(self) -> None:
        super().leave()
        self._target.close()

    def show(self, elapsed_s: float) -> None:
        editing, entity = self.editing, self._entity()
        self._show_preview()
        widgets.note("Click the airframe to put the camera there, or drag its arrows.")
        position = [round(at_m, 4) for at_m in self._mount().lens_m]
        slot = whole_slot({"position_m": position}, (), lambda values: self._change(**values))
        Form(None, {}).show(slot.member(_POSITION, "position_m", slot.written))
        turns_deg = self._turns_deg or self._rest_deg(entity)
        is_let_go = False
        for label, axis, most_deg in _TURNS:
            turns_deg[axis] = widgets.slider(label, turns_deg[axis], -most_deg, most_deg, "%.0f°")
            self._turns_deg = turns_deg if imgui.is_item_active() else self._turns_deg
            is_let_go |= imgui.is_item_deactivated()
        low, high = _LENS.shape.low or 0, _LENS.shape.high or 0
        lens_deg = self._mount().camera.field_of_view_deg
        lens_deg = widgets.slider("Field of view", lens_deg, low, high, "%.0f°")
        if imgui.is_item_deactivated():
            own = self._mount().camera.model_dump(exclude_defaults=True)
            self._change(camera=own | {"field_of_view_deg": lens_deg})
        self._lens_deg = lens_deg if imgui.is_item_active() else None
        if is_let_go:
            self._turns_deg = None
            self._change(rotation_deg=turns_deg)
        if not entity:
            widgets.note(
                "It has no camera yet, so this is where the FPV view looks from.", theme.DIM
            )
        if widgets.button("Keep it here", is_lit=True, is_enabled=bool(editing.trial)):
            editing.keep_trial()
        imgui.same_line()
        if widgets.button("Cancel", "Leaves all as it was.", is_enabled=bool(editing.trial)):
            editing.trial = None

    def pointing(self) -> Pointing:
        mount = self._mount()
        half = math.tan(math.radians(mount.camera.field_of_view_deg) / 2)
        reach_m = 0.16 * self.model.size_m / math.hypot(1, half)
        corners_m = [
            mount.lens_m + mount.axes @ Vec(1.0, right * half, down * half / _ASPECT) * reach_m
            for right, down in ((1, 1), (1, -1), (-1, -1), (-1, 1))
        ]
        lines_m = [*zip([mount.lens_m] * 4, corners_m), *zip(corners_m, corners_m[1:] + corners_m)]
        handle = Handle(mount.lens_m, lambda by_m: self._move(mount.lens_m + by_m))
        return Pointing(self._put_on, handle, lines_m=lines_m)

    def _entity(self) -> Entity | None:
        return next(
            (placed.entity for placed in self.model.parts if placed.entity.get(Camera)), None
        )

    def _rest_deg(self, entity: Entity | None) -> list[float]:
        ahead = self._mount().axes @ FORWARD
        return (
            [*entity.rotation_deg] if entity else [0, round(math.degrees(math.asin(-ahead.z))), 0]
        )

    def _mount(self) -> Mount:
        """With what a slider is doing to it."""
        with self.model.world:
            mount = find_mount(0, self.model.size_m)
        if self._turns_deg:
            mount = mount._replace(axes=rotation(from_euler(*map(math.radians, self._turns_deg))))
        if self._lens_deg:
            mount = mount._replace(camera=Camera(field_of_view_deg=self._lens_deg))
        return mount

    def _show_preview(self) -> None:
        width = round(imgui.get_content_region_avail().x)
        pixels = (max(width, 16), max(round(width / _ASPECT), 9))
        self._target.fit(pixels, self._window.preset.samples)
        mount = self._mount()
        straight = mount.camera.model_copy(update={"fisheye": False})
        shot = lens_shot(mount._replace(camera=straight), self.model.size_m)
        self._target.aim(self.model.in_world(shot), _ASPECT)
        imgui.image(gui_of(self._window).picture_of(self._target.texture), pixels, (0, 1), (1, 0))

    def _put_on(self, hits: list[tuple[int, Vec]]) -> None:
        for part, at_m in hits:
            placed = self.model.parts[part]
            if placed.panel or placed.entity.get(Hull):
                at_m -= DOWN * (_PROUD * self.model.size_m)
                is_central = abs(at_m.y) < 0.02 * self.model.size_m
                self._move(at_m._replace(y=0.0) if is_central else at_m, parent=placed.part.name)
                return

    def _move(self, to_m: Vec, **values: object) -> None:
        self._change(position_m=[round(at_m, 3) for at_m in to_m], **values)

    def _change(self, **values: object) -> None:
        self.editing.try_out(partial(self._changed, values))

    def _changed(self, values: Json, source: Json) -> Json:
        """A camera that is only a component of some other part moves to a part of its own."""
        entity, mount = self._entity(), self._mount()
        if entity is None or not entity_of(source, entity.id).keys() <= _OWN_KEYS:
            source = remove_component(source, entity.id, "camera") if entity else source
            name = free_id(source, "camera")
            source = add_part(source, "camera", position_m=mount.lens_m)
            values = {"rotation_deg": self._rest_deg(entity), "camera": dict(mount.camera)} | values
        else:
            name = entity.id
        steps = ("entities", index_of(source, name))
        changed: Json = set_at(source, steps, entity_of(source, name) | values)
        return changed
