import gc
import subprocess
import sys
import weakref

from systems.render.graphics.entity import Entity
from systems.render.graphics.meshes import square
from systems.render.graphics.shaders import load_shader


def test_a_destroyed_entity_and_its_children_leave_memory():
    root = Entity()
    child = Entity(Entity(root), model=square(), shader=load_shader("plate"))
    references = weakref.ref(root), weakref.ref(child)
    root.destroy()
    del root, child
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_importing_ursina_says_nothing_and_leaves_the_arguments_alone():
    script = "import sys, systems.render.graphics; print(sys.argv, 'ursina' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("['-c'] True\n", "")
