"""The tab whose every line changes many values at once."""

from contextlib import suppress

from imgui_bundle import imgui

from aircraft.edits.balance import balance_with_battery, balance_with_weight, centre_of_gravity_m
from aircraft.edits.controller import fit_controller
from aircraft.edits.geometry import set_span, span_m
from aircraft.edits.mixers import MIXERS, set_mixer
from aircraft.edits.rotors import main_rotors
from aircraft.edits.values import Json, assembled
from aircraft.edits.weights import set_total_mass
from aircraft.spawn import loaded_kg
from aircraft.value_paths import json_of
from components.aero.surface import Surface
from components.base.errors import InputError
from components.control.flight_controller import FlightController
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.tabs.helicopter import CurveEditor
from engine.game.hangar.tabs.part import form_for, slot_at
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.tabs.typed_values import number_from
from engine.game.shell.loop import Loop
from systems.render.hangar import widgets

_MEANS = {
    "Moving the battery": balance_with_battery,
    "Adding weight": balance_with_weight,
}
_CONTROLLER = "flight_controller"


class ShortcutsTab(Tab):
    name, place = "Shortcuts", 20

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._means = next(iter(_MEANS))
        self._measured: Json | None = None
        self._span_m: float | None = None
        self._mass_kg = self._cg_x_m = 0.0
        self._is_on_rotors, self._curves = False, CurveEditor(editing)

    def show(self, elapsed_s: float) -> None:
        editing = self.editing
        self._measure()
        widgets.heading("Size and weight")
        help = "From tip to tip. The wing's mass, and what is joined to it, follow."
        label = "Span"
        if self._is_on_rotors:
            label, help = "Rotor diameter", "The blades' mass follows, and so does a tail boom."
        if self._span_m and (wanted_m := self._ask(label, self._span_m, "m", help)) is not None:
            editing.edit(set_span, wanted_m)
        help = "As the finished model weighs. Every part grows alike, so it balances where it did."
        if (mass_kg := self._ask("Total mass", self._mass_kg, "kg", help)) is not None:
            editing.edit(set_total_mass, mass_kg)
        self._show_balance()
        self._curves.show()
        if self._span_m and not self._is_on_rotors:
            self._show_mixers()
        if not self._is_on_rotors or editing.workbench.bundle.has(FlightController):
            self._show_controller()

    def _measure(self) -> None:
        workbench = self.editing.workbench
        if workbench.source is not self._measured:
            self._measured, self._span_m = workbench.source, None
            source = json_of(workbench.bundle) if workbench.problem else workbench.source
            self._mass_kg = loaded_kg(workbench.bundle)
            self._cg_x_m = centre_of_gravity_m(source).x
            self._is_on_rotors = bool(main_rotors(assembled(source)[1]))
            with suppress(InputError):  # it has no wing
                self._span_m = span_m(source)

    def _ask(self, label: str, value: float | None, unit: str, help: str) -> float | None:
        widgets.label(label, help)
        words = "" if value is None else f"{round(value, 4):zg}"
        typed = widgets.text_box(label, words, unit=unit)
        widgets.tip(help)
        number = None if typed is None else number_from(typed, unit)
        if isinstance(number, str):
            self.editing.say(f"{label} should be a number, such as {words}.", is_complaint=True)
            return None
        return number

    def _show_balance(self) -> None:
        widgets.heading("Balance")
        widgets.label("By", "With no battery that can do it, a part called 'ballast' is moved.")
        self._means = widgets.choice("means", self._means, list(_MEANS)) or self._means
        help = "The centre of gravity's place from the datum. Forward is positive."
        cg_x_m = self._ask("CG, x", self._cg_x_m, "m", help)
        has_surface = self.editing.workbench.bundle.has(Surface) and not self._is_on_rotors
        by_margin_m = self._ask_margin() if has_surface else None
        if (cg_x_m := cg_x_m if by_margin_m is None else by_margin_m) is not None:
            self.editing.edit(_MEANS[self._means], cg_x_m)

    def _ask_margin(self) -> float | None:
        """Where a typed margin puts the centre of gravity. The line is there before its figure."""
        bundle, report, _ = self.editing.figures
        margin = report.static_margin if report else None
        help = "How far it is ahead of the neutral point, in chords. From 5 to 15% is usual."
        imgui.begin_disabled(margin is None or bundle is not self.editing.workbench.bundle)
        percent = self._ask("Static margin", margin and round(100 * margin, 1), "%", help)
        imgui.end_disabled()
        if percent is None or report is None or report.neutral_point_x_m is None:
            return None
        return report.neutral_point_x_m + percent / 100 * report.reference["chord_m"]

    def _show_mixers(self) -> None:
        widgets.heading("Mixer")
        width = widgets.share(3)
        for place, (name, mixer) in enumerate(MIXERS.items()):
            if place % 3:
                imgui.same_line()
            label = name.capitalize().replace("-", " " if len(name) > 6 else "-")
            if widgets.button(label, mixer.help, width=width) and self.editing.edit(
                set_mixer, name
            ):
                self.editing.say(f"{mixer.help} Try it on the bench.")

    def _show_controller(self) -> None:
        editing = self.editing
        fitted = (each for each in editing.written.values() if each[1].get(_CONTROLLER) is not None)
        place, part = next(fitted, (0, {}))
        widgets.heading("Flight controller and VTOL")
        widgets.label("Fitted", "It takes over every motor that points upward.")
        is_changed, is_fitted = imgui.checkbox("##Fitted", bool(part))
        if is_changed:
            editing.edit(fit_controller, is_fitted)
        if part:
            slot = slot_at(editing, ("entities", place, _CONTROLLER), part[_CONTROLLER])
            form_for(editing).fields(FlightController, slot)
