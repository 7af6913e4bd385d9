"""Runs the real command line, and tells a test where each of the hangar's widgets is.

It only watches: every click and key still comes through the X server. Its first arguments are
the OpenGL profile, and the file that it writes after each frame.
"""

import json
import sys
from pathlib import Path

_WIDGETS = (
    *("button", "selectable", "input_text_with_hint", "checkbox", "slider_float"),
    *("begin_combo", "invisible_button", "color_button"),
)


def watch(path):
    from imgui_bundle import imgui, implot

    from engine.game.hangar.screen import Hangar

    places, texts, frames = {}, [], iter(range(10**9))

    def noted(widget):
        def call(label, *arguments, **options):
            at, is_hidden = imgui.get_cursor_screen_pos(), not imgui.is_rect_visible((9, 18))
            if not is_hidden:
                name = label.removeprefix("##").partition("##")[0]
                places.setdefault(name, []).append([at.x + 12, at.y + 10])
            return widget(label, *arguments, **options)

        return call

    def process(hangar, elapsed_s, process=Hangar.process):
        places.clear()
        texts.clear()
        process(hangar, elapsed_s)
        editing, viewport = hangar.editing, hangar.viewport
        parts = {
            p.part.name: p.part.place(p.panel.point(0.6, 0.4)) if p.panel else p.part.origin_m
            for p in viewport.model.parts
        }
        seen = {
            "frame": next(frames),
            "places": places,
            "texts": texts,
            "parts": {name: viewport.lens.pixel_of(at_m) for name, at_m in parts.items()},
            "grips": {grip.name: viewport.lens.pixel_of(grip.at_m) for grip in viewport.grips},
            "selected": editing.selected,
            "source": editing.workbench.source,
            "has_figures": editing.figures.bundle is editing.workbench.bundle,
        }
        path.with_suffix(".new").write_text(json.dumps(seen))
        path.with_suffix(".new").replace(path)

    def text(words, show=imgui.text_unformatted):
        texts.append(words)
        show(words)

    for name in _WIDGETS:
        setattr(imgui, name, noted(getattr(imgui, name)))
    implot.begin_plot = noted(implot.begin_plot)
    imgui.text_unformatted, Hangar.process = text, process


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[4]))
    from engine.cli import main
    from systems.render.graphics import window

    window.NEEDS_CORE_PROFILE |= sys.argv.pop(1) == "core"
    watch(Path(sys.argv.pop(1)))
    main()
