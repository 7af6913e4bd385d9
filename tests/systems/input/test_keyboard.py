import pytest

from systems.input.keyboard import key_change


@pytest.mark.parametrize(
    ("event", "change"),
    [
        ("w", ("w", "down")),
        ("w hold", ("w", "hold")),
        ("up arrow", ("arrow_up", "down")),
        ("up arrow up", ("arrow_up", "up")),
        ("page up", ("page_up", "down")),
        ("page down up", ("page_down", "up")),
        ("right shift", ("rshift", "down")),
        ("scroll up", ("wheel_up", "down")),
        ("left mouse down", ("mouse1", "down")),
        ("right mouse up", ("mouse3", "up")),
        ("double click", None),
        ("gamepad dpad up", None),
    ],
)
def test_ursinas_words_become_the_names_that_are_stored(event, change):
    assert key_change(event) == change
