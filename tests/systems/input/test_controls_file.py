import json

import pytest

from systems.input.controls_file import SetupFile

FORMAT_1 = {
    "format": 1,
    "stick_mode": 1,
    "keys": {"reset": ["F2"]},
    "profiles": {
        "Box [ff:0000:0000]": {
            "channels": {"roll": {"axis": 2, "minimum": -0.5, "centre": 0.25, "reversed": True}},
            "actions": {"view": {"button": 1}},
        }
    },
    "aircraft": {"Trainer": {"radio": {"response": {"rates": [0.5, 1, 1]}, "trims": [0, 0.1, 0]}}},
}


def write(home, content):
    home.mkdir(exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content)
    (home / "controls.json").write_text(text)
    return text


def test_a_file_of_format_1_still_means_the_same(rig, home):
    write(home, FORMAT_1)
    rig.restart()
    rig.plug(name="Box", axes=[0, -0.5])
    assert rig.tap("f2")[:2] == (0.5, 0.1)
    assert [action.id for action in rig.given] == ["reset"]


@pytest.mark.parametrize(
    ("content", "phrase"),
    [
        ('{"format": 1, "stick_mode": ', "not valid JSON"),
        ("", "is empty"),
        ({"format": 2, "novelty": 1}, "format 2 is newer"),
        ({"stick_mode": 5}, "stick_mode"),
        ({"keys": {"resett": ["r"]}}, "Did you mean 'reset'?"),
        ({"keys": {"reset": ["r"], "view": ["r"]}}, "bound to 'reset' as well"),
        ({"ports": {"COM3": {"protocol": "s.bus"}}}, "Did you mean 'sbus'?"),
        ({"profiles": {"Box": {"channels": {"roll": {"axis": 1, "centre": 1}}}}}, "lie between"),
        ({"profiles": {"Box": {"actions": {"view": {}}}}}, "either an 'axis' or a 'button'"),
    ],
)
def test_a_bad_file_gets_one_message_and_is_kept(home, content, phrase):
    for number in (1, 2):
        text = write(home, content)
        file = SetupFile()
        assert phrase in file.problem
        assert f"kept as controls.bad-{number}.json" in file.problem
        file.change(stick_mode=3)
        file.save()
        assert (home / f"controls.bad-{number}.json").read_text() == text
    assert (SetupFile().problem, SetupFile().now.stick_mode) == ("", 3)


def test_a_save_that_fails_leaves_the_old_file_whole(home, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    text = write(home, FORMAT_1)
    file = SetupFile()
    file.change(stick_mode=4)
    monkeypatch.setattr("os.fsync", fail)
    file.save()
    assert "won't be remembered" in file.problem
    assert [path.read_text() for path in home.iterdir()] == [text]


def test_a_profile_for_more_axes_than_there_are_is_not_flown(rig, home):
    write(home, FORMAT_1)
    rig.restart()
    rig.plug(name="Box", axes=[0.5])
    assert rig.pilot is None
    assert "needs calibrating" in rig.controllers.problem


def test_typed_words_may_have_capitals(home):
    write(home, {"pilot": "Keyboard ", "keys": {"view": ["F2"]}})
    setup = SetupFile().now
    assert (setup.pilot, setup.bindings()["f2"].id) == ("keyboard", "view")
