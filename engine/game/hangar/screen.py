"""The hangar: the parts at the left, the aircraft in the middle and a tab at the right."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from imgui_bundle import imgui

from aircraft.edits.balance import centre_of_gravity_m
from aircraft.value_paths import json_of
from components.base.math.vectors import Vec
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing, Figures
from engine.game.hangar.figures import show_figures
from engine.game.hangar.plots import show_plots
from engine.game.hangar.tabs.tab import declared_tabs
from engine.game.hangar.toolbar import Toolbar
from engine.game.hangar.tree import Tree
from engine.game.hangar.viewport import Pointing, Viewport
from engine.game.shell.drawing import Drawing
from engine.game.shell.flight_setup import FlightSetup
from engine.game.shell.loop import Loop
from engine.game.shell.screen import Screen
from engine.sim.world import World
from systems.render.hangar import theme, widgets
from systems.render.hangar.gui import gui_of
from systems.render.hangar.parts import PartsView
from systems.render.hangar.theme import px
from systems.render.hud.instruments.lamps import equipment_of
from systems.render.picture import Picture, Subject
from systems.render.ui.inks import AMBER, WHITE

_BAR, _LEFT, _RIGHT, _GAP = 50, 230, 400, 12


class HangarContext(Protocol):
    """All that the hangar needs of the game."""

    problem: str
    drawing: Drawing

    def setup(self) -> FlightSetup: ...
    def start_again(self) -> None: ...


class Hangar(Screen):
    def __init__(self, loop: Loop, game: HangarContext, aircraft: str) -> None:
        self.editing = editing = Editing(aircraft)
        super().__init__(World(), Picture("", "orbit", "hangar", shows_hud=False))
        self._loop, self._game, self._gui = loop, game, gui_of(loop.window)
        self._model = model = DisplayModel(game.setup(), editing.shown)
        self._tree, self._toolbar = Tree(editing, model), Toolbar(editing, self._fly, self._leave)
        self._tabs = {
            name: partial(kind, editing, model, loop) for name, kind in declared_tabs().items()
        }
        self._tab = next(iter(self._tabs.values()))()
        self._workbench = editing.workbench
        self._describe()
        self.viewport = Viewport(editing, model, loop.window)

    @property
    def idle_after_s(self) -> float:
        return 30.0

    def visit(self) -> bool:
        """Until the builder flies or leaves. Returns whether the window is still open."""
        try:
            self.enter()
            return self._loop.run(self)
        finally:
            self.step_out()

    def enter(self) -> None:
        if self._game.problem:
            self.editing.say(self._game.problem, is_complaint=True)
        self.draw_with(Drawing(Subject(self._model.world), render=self._loop.renderer))
        self._loop.keys.way_out = "hangar"
        self._gui.show(True)

    def step_out(self) -> None:
        self._gui.show(False)
        self.open_tab(self._tab.name)  # which puts away whatever it had out
        self.viewport.parts = None
        self.viewport.board.put_away()
        self.editing.workbench.close()

    def close(self) -> None:
        self._loop.keys.way_out = "menu"
        self.editing.close()
        self.world.abandon()

    def open_tab(self, name: str) -> None:
        self._tab.leave()
        self._tab = self._tabs[name]()

    def process(self, elapsed_s: float) -> None:
        loop = self._loop
        if loop.keys.take_focus_loss():
            self._gui.let_go()
        self.editing.follow(elapsed_s)
        with self._gui.frame(elapsed_s):
            self._obey_keys()
            self._lay_out(elapsed_s)
        loop.keys.take_presses()  # they were meant for the hangar
        if self._model.bundle is not self.editing.shown:
            self._show_changed_aircraft()
        self._draw(self._tab.pointing(), elapsed_s)

    def _describe(self) -> None:
        self._cg_m = centre_of_gravity_m(json_of(self.editing.shown))
        self.picture.name = self.editing.shown.name

    def _show_changed_aircraft(self) -> None:
        self._model.hold(self.editing.shown)
        self._describe()
        if not self.viewport.lens.flat_depth_m:  # a plan must stay where it is
            self.viewport.orbit.refit(self._model.middle_m, self._model.size_m)
        if self._workbench is not self.editing.workbench:
            self._workbench = self.editing.workbench
            self.viewport.look("3D")

    def _lay_out(self, elapsed_s: float) -> None:
        editing, (width, height) = self.editing, imgui.get_io().display_size
        (top, gap), (left, right) = px(_BAR, _GAP), px(_LEFT, _RIGHT)
        middle, tall = max(width - left - right, 4 * gap), height - top
        with widgets.pane("bar", (0, 0, width, top), theme.BAR):
            self._toolbar.show()
        with widgets.pane("tree", (0, top, left, tall)):
            self._tree.show()
        with widgets.pane("tabs", (width - right, top, right, tall)):
            if (name := widgets.tabs(list(self._tabs), self._tab.name)) != self._tab.name:
                self.open_tab(name)
            with widgets.scrolled(name):
                self._tab.show(elapsed_s)
        pointing = self._tab.pointing()
        self.viewport.show((left, top, middle, tall), pointing, self._cg_m, self._neutral_m())
        wide = min(middle - 2 * gap, px(760).x)
        edge = left + (middle - wide) / 2
        with widgets.card("figures", (edge, height - gap), wide, hangs=False):
            show_figures(editing)
            floor = imgui.get_window_pos().y
        at = edge, top + px(50).x
        if self.viewport.shows_plots and not editing.card:
            with widgets.card("plots", at, wide, theme.COLUMN):
                self._show_plots(floor - at[1] - 3 * gap)
        self._show_over_view(at, wide)

    def _show_plots(self, height: float) -> None:
        editing, viewport, figures = self.editing, self.viewport, self._shown_figures()
        parts = (each for part in editing.shown.entities for each in part.components())
        flaps_down = viewport.plots_flaps if "flaps" in equipment_of(parts).channels else None
        is_current = figures.bundle is editing.shown
        if flaps_down:
            flapped = editing.flapped_figures()
            is_current = flapped.bundle is editing.shown
            figures = flapped if is_current else figures
        viewport.plots_flaps ^= show_plots(figures, is_current, height, flaps_down)

    def _show_over_view(self, at: tuple[float, float], width: float) -> None:
        editing, news = self.editing, self.editing.news
        if card := editing.card:
            with widgets.card("card", at, width, theme.COLUMN):
                if not card() and editing.card is card:
                    editing.card = None
        elif news.left_s > 0:
            with widgets.card("news", at, width, is_inert=True):
                widgets.note(news.words, AMBER if news.is_complaint else WHITE)

    def _shown_figures(self) -> Figures:
        editing = self.editing
        is_tried = editing.trial_figures.bundle is editing.shown
        return editing.trial_figures if is_tried else editing.figures

    def _neutral_m(self) -> Vec | None:
        report = self._shown_figures().report
        x_m = report.neutral_point_x_m if report else None
        return None if x_m is None else self._cg_m._replace(x=x_m)

    def _obey_keys(self) -> None:
        workbench, chords = self.editing.workbench, self._gui.chords
        actions: dict[str, Callable[[], object]] = {
            "control-z": workbench.undo,
            "control-y": workbench.redo,
            "control-shift-z": workbench.redo,
            "control-s": self._toolbar.apply,
            "control-d": self._tree.copy,
            "delete": self._tree.remove,
            "control-f": self._fly,
            "escape": self._back,
        }
        pressed, chords[:] = chords[:], []
        if imgui.get_io().want_text_input:
            # These wait for the box to hand over what was typed. The rest are the box's own.
            chords += [chord for chord in pressed if chord in ("control-s", "control-f")]
            if chords and not self._gui.is_behind:
                imgui.internal.clear_active_id()
        elif not widgets.is_popup_open():
            for chord in pressed:
                if action := actions.get(chord):
                    action()

    def _draw(self, pointing: Pointing, elapsed_s: float) -> None:
        loop, viewport, lens = self._loop, self.viewport, self.viewport.lens
        by_m, parts = viewport.dragged_m, self._model.parts
        shifts_m = {
            part: by_m._replace(y=-by_m.y) if parts[part].is_twin else by_m for part in pointing.lit
        }
        self.picture.frame = self._model.pose(lens.shot.eye_m, self._tab.servos_rad, shifts_m)
        self.picture.shot = shot = self._model.in_world(lens.shot)
        super().process(elapsed_s)
        width, height = loop.window.pixels
        shift, rise = (lens.middle[0] - width / 2) / height, 0.5 - lens.middle[1] / height
        loop.window.aim(shot, shift, rise)
        if models := loop.renderer.models:
            if viewport.parts is None or viewport.parts.models is not models:
                viewport.parts = PartsView(models)
            viewport.parts.show(pointing.lit, viewport.clear_parts)
            viewport.board.aim(models, lens, shot, self._model.size_m)
        if audio := self._game.drawing.audio:
            with self._model.world:  # which has no picture, so all falls silent
                audio.process(elapsed_s)

    def _back(self) -> None:
        editing = self.editing
        if self.viewport.call_off_drag() or (not editing.card and self._tab.cancel()):
            return
        if editing.card or editing.trial:
            editing.card = editing.trial = None
        elif self.viewport.shows_plots:
            self.viewport.shows_plots = False
        else:
            self._leave()

    def _leave(self) -> None:
        self.requests.wants_switch = True

    def _fly(self) -> None:
        if self._toolbar.apply():
            self._loop.settings.change("flight.aircraft", self.editing.workbench.name)
            self._game.start_again()
            self.requests.wants_switch = self.requests.wants_to_fly = True
