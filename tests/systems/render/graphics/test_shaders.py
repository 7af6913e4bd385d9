import re
from pathlib import Path

from systems.render.graphics.entity import Entity
from systems.render.graphics.shaders import load_shader


def test_a_shader_input_is_zero_until_any_entity_gives_it():
    entity = Entity(above := Entity())
    above.set_shader_input("sun", (1, 2, 3))
    entity.set_shader_input("eye_m", (4, 5, 6))
    entity.shader = load_shader("blur")
    (seen := Entity()).set_state(entity.get_net_state())
    sun, eye, blur = map(seen.getShaderInput, ("sun", "eye_m", "blur"))
    assert [tuple(given.get_vector().xy) for given in (sun, eye)] == [(1, 2), (4, 5)]
    assert blur and blur.get_vector() == (0, 0, 0, 0)


def test_no_shader_is_set_but_by_the_setter_that_gives_it_its_inputs():
    root = Path(__file__).parents[4]
    sources = [path for folder in ("systems", "engine") for path in (root / folder).rglob("*.py")]
    setting = re.compile(r"set_shader\(|setShader\(")
    assert [path.name for path in sources if setting.search(path.read_text("utf-8"))] == [
        "entity.py"
    ]
