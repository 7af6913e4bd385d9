"""Ursina's entities, meshes, textures, shaders and window, and the little that it lacks.

No other package imports Ursina, so it is always imported here first, and in the careful way.
"""

from systems.render.graphics.startup import import_ursina

import_ursina()
