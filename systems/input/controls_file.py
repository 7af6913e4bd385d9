"""What is remembered about the controls, in one file of the user's folder."""

from typing import Annotated, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from components.base.definition import Definition, Text, Whole, format_up_to, mistake, one_of
from components.base.kept_file import KeptFile
from systems.input.actions import ACTIONS, Action
from systems.input.devices.device import Link
from systems.input.profile import ActionId, Kind, Profile, StickMode
from systems.input.shaping import Feel
from systems.input.stick_modes import usual_keys

CONTROLS_FORMAT = 1
AUTOMATIC, KEYBOARD = "auto", "keyboard"

Key = Annotated[
    str,
    Field(min_length=1, max_length=40),
    BeforeValidator(lambda key: key.lower() if isinstance(key, str) else key),
]


def _keyword(value: object) -> object:
    """Or "Keyboard" would be taken for a device that isn't plugged in."""
    word = value.strip().lower() if isinstance(value, str) else None
    return word if word in (AUTOMATIC, KEYBOARD, "mouse") else value


class Setup(Definition):
    format: Annotated[Whole, format_up_to(CONTROLS_FORMAT)] = CONTROLS_FORMAT
    stick_mode: StickMode = 2
    pilot: Annotated[Text, BeforeValidator(_keyword)] = AUTOMATIC
    """A device's identity, `keyboard`, `mouse` or `auto`."""
    buddy: Text | None = None
    keys: dict[ActionId, tuple[Key, ...]] = Field(default_factory=dict)
    """Only the actions that were rebound, so that new ones arrive with their usual keys."""
    ports: dict[Text, Link] = Field(default_factory=dict)
    profiles: dict[Text, Profile] = Field(default_factory=dict)
    """By the device's identity."""
    aircraft: dict[Text, dict[Annotated[str, one_of(KEYBOARD, *get_args(Kind))], Feel]] = Field(
        default_factory=dict
    )
    """By the aircraft's name, and then the kind of controller."""

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        owners: dict[str, str] = {}
        for action, keys in self.keys.items():
            for key in keys:
                if owners.setdefault(key, action) != action:
                    message = f"{key!r} is bound to {owners[key]!r} as well. Keep one of them."
                    raise mistake(message, "keys", action)
        return self

    def bindings(self) -> dict[str, Action]:
        """Esc stays the menu's, so that no rebinding can lock a player out."""
        usual = usual_keys(self.stick_mode).items()
        kept = {key: action for key, action in usual if action.id not in self.keys}
        chosen = {key: ACTIONS[name] for name, keys in self.keys.items() for key in keys}
        return kept | chosen | {"escape": Action.MENU}

    def keys_with(self, action: Action, key: str | None) -> dict[str, tuple[str, ...]]:
        """The key leaves whatever had it."""
        others = {name: tuple(k for k in keys if k != key) for name, keys in self.keys.items()}
        return others | {action.id: (key,) if key else ()}


class SetupFile(KeptFile[Setup]):
    """It holds the defaults too, so that a calibration means the same whatever they become."""

    def __init__(self) -> None:
        super().__init__(Setup, "controls")
        self.now = self._saved

    def change(self, **values: object) -> None:
        self.now = Setup.model_validate(vars(self.now) | values)

    def save(self) -> None:
        self._store(self.now)
