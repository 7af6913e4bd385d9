"""What has a mass and no shape of its own: a pack, a tank, a camera or a plain lump."""

import esper

from components.control.camera import Camera
from components.propulsion.battery import Battery
from components.propulsion.tank import Tank
from components.structure.mass import Mass
from components.structure.paint import Paint
from systems.render.mesh import Mesh, box
from systems.render.models.fittings import casing_mesh, drawn_size_m, tank_mesh
from systems.render.models.livery import BLACK, CARBON, SHRINK_WRAP, Livery
from systems.render.models.multirotor.video import camera_mesh

_MACHINERY_KG = 10.0  # a heavier lump would look wrong as a plain box, once it is out of its hull


def equipment_mesh(entity: int, mass: Mass, paint: Paint | None) -> Mesh:
    size_m = drawn_size_m(mass)
    camera = esper.try_component(entity, Camera)
    if camera and not camera.on_nose and not esper.has_component(entity, Battery):
        return camera_mesh(size_m, Livery.of(paint).top if paint else BLACK)
    if paint:
        return box(size_m, Livery.of(paint).top)
    if esper.has_component(entity, Battery):
        return box(size_m, SHRINK_WRAP)
    if esper.has_component(entity, Tank):
        return tank_mesh(size_m)
    return casing_mesh(size_m) if mass.kg > _MACHINERY_KG else box(size_m, CARBON)
