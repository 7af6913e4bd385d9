import json

import pytest

from components.base.errors import CannotFlyError
from engine.game.shell.assets import Assets
from engine.game.shell.settings import Places, Settings, SettingsFile, open_settings
from engine.game.startup import replace_what_cannot_fly, replace_what_is_broken


def test_changes_are_remembered_and_options_are_not():
    first = open_settings({"flight.aircraft": "glider", "views.view": "fpv", "flight.start": None})
    first.change("sound.volume", 0.25)
    first.change("views.view", "orbit")
    first.change("flight.places", {"club": Places(pilot_m=(1, 2))})
    first.save()
    assert (first.now.flight.aircraft, first.now.views.view) == ("glider", "orbit")
    second = SettingsFile()
    assert second.now == first.now.model_copy(
        update={"flight": first.now.flight.model_copy(update={"aircraft": "trainer"})}
    )
    assert open_settings({"views.view": "chase"}).now.views.view == "chase"


@pytest.mark.parametrize(
    ("text", "clue"),
    [
        ("", "is empty"),
        ('{"sound": {"volume": ', "line 1"),
        ('{"sound": {"volume": 7}}', "sound.volume"),
        ('{"views": {"view": "chace"}}', "Did you mean 'chase'?"),
        ('{"flight": {"field": "a\\u0000.json"}}', "flight.field"),
        ('{"format": 2}', "newer"),
    ],
)
def test_a_bad_file_is_explained_and_set_aside(home, capsys, text, clue):
    home.mkdir()
    (home / "settings.bad-1.json").write_text("an earlier one")
    (home / "settings.json").write_text(text)
    settings = open_settings({})
    assert settings.now == Settings()
    assert clue in settings.problem
    assert "settings.bad-2.json" in capsys.readouterr().err
    settings.change("has_flown", True)
    settings.save()
    assert (home / "settings.bad-1.json").read_text() == "an earlier one"
    assert (home / "settings.bad-2.json").read_text() == text
    assert json.loads((home / "settings.json").read_text()) == {"format": 1, "has_flown": True}


def test_a_folder_that_cannot_be_written_is_only_a_warning(home):
    home.write_text("a file where the folder should be")
    settings = SettingsFile()
    settings.change("sound.volume", 0.1)
    settings.save()
    assert settings.now.sound.volume == 0.1
    assert "won't be remembered" in settings.problem


def test_what_can_no_longer_be_loaded_gives_way_for_this_session_only(home):
    (home / "fields").mkdir(parents=True)
    (home / "fields" / "club.json").write_text('{"format": 1, "name": "Mine", "cover": "gras"}')
    (home / "settings.json").write_text('{"flight": {"aircraft": "sold"}}')
    settings, assets = SettingsFile(), Assets()
    aircraft, field = replace_what_is_broken(settings, assets)
    assert "'sold'" in aircraft
    assert "club.json: key 'cover'" in field
    assert assets.setup(settings.now.flight).bundle.name == "Trainer"
    settings.change("has_flown", True)
    settings.save()
    assert SettingsFile().now.flight.aircraft == "sold"


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({}, ("auto", "trainer")),
        ({"flight.aircraft": "brick"}, ("auto", "brick")),
        ({"flight.start": "air"}, ("air", "trainer")),
    ],
)
def test_what_is_remembered_but_cannot_fly_gives_way_and_an_option_does_not(home, options, left):
    home.mkdir()
    (home / "settings.json").write_text('{"flight": {"aircraft": "brick", "start": "air"}}')
    settings, error = open_settings(options), CannotFlyError("No trim.")
    for _ in range(2 - len(options)):
        assert "No trim." in replace_what_cannot_fly(settings, options, error)
    with pytest.raises(CannotFlyError):
        replace_what_cannot_fly(settings, options, error)
    assert (settings.now.flight.start, settings.now.flight.aircraft) == left


def test_only_the_chosen_weather_and_places_replace_the_fields_own():
    settings, assets = SettingsFile(), Assets()
    settings.change("flight.field", "coast")
    settings.change("flight.weather.speed_m_s", 0)
    settings.change("flight.weather.hour", 6)
    settings.change(
        "flight.places", {"coast": Places(start_m=(5, 6)), "club": Places(pilot_m=(1, 2))}
    )
    usual, chosen = assets.field("coast"), assets.setup(settings.now.flight).field
    assert (chosen.wind.speed_m_s, chosen.wind.from_deg) == (0, usual.wind.from_deg)
    assert (chosen.sky.hour, chosen.sky.clouds) == (6, usual.sky.clouds)
    assert (chosen.start_m, chosen.pilot_m) == ((5, 6), usual.pilot_m)
