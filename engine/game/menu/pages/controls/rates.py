"""Rates, expo, smoothing and trims for the aircraft that is being flown."""

from functools import partial

from systems.input.hands import TRIM_STEP, Hands
from systems.input.shaping import AXES, MOST_TRIM, PRESETS, Response
from systems.render.controls.curves import Curves
from systems.render.menu.rows import Choice, Heading, Page, Row, Slider, Text

_KINDS = {"joystick": "a flight stick", "keyboard": "the keyboard", "mouse": "the mouse"}


def preset_name(hands: Hands) -> str:
    return next((name for name, preset in PRESETS.items() if preset == hands.response), "custom")


def rates_page(hands: Hands) -> Page:
    def respond(**values: object) -> None:
        hands.set_feel(response=Response.model_validate(dict(hands.response) | values))

    def set_one(key: str, axis: int, value: float) -> None:
        values = list(getattr(hands.response, key))
        values[axis] = value
        respond(**{key: values})

    def axis_rows(axis: int) -> list[Row]:
        return [
            Heading(AXES[axis]),
            Slider(
                "Rate",
                hands.response.rates[axis],
                partial(set_one, "rates", axis),
                low=0.1,
                help="How much of the surface's travel full stick gives.",
            ),
            Slider(
                "Expo",
                hands.response.expo[axis],
                partial(set_one, "expo", axis),
                help="Softer near the centre, and the same at the ends.",
            ),
            Slider(
                "Trim",
                hands.feel.trims[axis],
                partial(hands.set_trim, axis),
                -MOST_TRIM,
                MOST_TRIM,
                TRIM_STEP,
                lambda trim: f"{trim:+.0%}" if trim else "0",
                help="It moves the centre and leaves the ends. Every flight starts in trim, "
                "and this adds to that.",
            ),
        ]

    def rows() -> list[Row]:
        name = preset_name(hands)
        options = {preset: preset.capitalize() for preset in (*PRESETS, name)}
        return [
            Text(f"For {hands.aircraft}, with {_KINDS.get(hands.kind, f'a {hands.kind}')}."),
            Choice(
                "Preset",
                name,
                lambda preset: hands.set_feel(response=PRESETS[preset]),
                options,
                help=f"It starts on {hands.first_preset}."
                + (" A radio has rates and expo of its own." if hands.kind == "radio" else ""),
            ),
            Slider(
                "Smoothing",
                hands.response.smoothing_s,
                lambda smoothing_s: respond(smoothing_s=smoothing_s),
                high=0.3,
                step=0.005,
                words=lambda smoothing_s: f"{1000 * smoothing_s:.0f} ms",
                help="It calms a jerky thumb, and delays the surfaces by as much.",
            ),
            *(row for axis in range(len(AXES)) for row in axis_rows(axis)),
        ]

    return Page("Rates and trims", rows, Curves(hands))
