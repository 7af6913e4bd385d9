"""A plot against angle of attack, whose points can be pulled up and down."""

from collections.abc import Sequence

import numpy as np
from imgui_bundle import imgui, implot

from components.base.tables import Floats
from systems.render.hangar import marks, theme
from systems.render.hangar.theme import px
from systems.render.ui.inks import WHITE, Ink

_MOST_DOTS = 90


def curve_plot(
    name: str, curves: Sequence[Floats], front: int, held: Floats | None, ink: Ink, height: float
) -> tuple[float, float] | None:
    """`held` is the front curve as it is being pulled. Returns a pull's angle and its rise."""
    points, pulled = curves[front], None
    with theme.font(theme.SMALL_SIZE):
        if not implot.begin_plot(f"##{name}", (-1, height), implot.Flags_.canvas_only):
            return None
        low, high = points.min(axis=0), points.max(axis=0)
        margin = np.maximum(high - low, 0.02) * (0.04, 0.2)
        (left, bottom), (right, top) = low - margin, high + margin
        implot.setup_axes_limits(left, right, bottom, top, implot.Cond_.always)
        implot.setup_axis_format(implot.ImAxis_.x1, "%g°")
        implot.push_plot_clip_rect()
        for curve in curves:
            _line(curve, theme.faded(WHITE, 0.16), 1)
        _line(shown := points if held is None else held, ink, 2)
        is_held = held is not None or (implot.is_plot_hovered() and imgui.is_mouse_clicked(0))
        if is_held or implot.is_plot_hovered():
            drag = imgui.get_mouse_drag_delta(0, 0) if is_held else imgui.ImVec2(0, 0)
            start = implot.pixels_to_plot(imgui.get_mouse_pos() - drag)
            nearest = abs(points[:, 0] - start.x).argmin()
            _flag(shown[nearest, 0], shown[nearest, 1], is_left=start.x < (left + right) / 2)
            if is_held and imgui.is_mouse_down(0):
                pulled = float(points[nearest, 0]), implot.get_plot_mouse_pos().y - start.y
        implot.pop_plot_clip_rect()
        implot.end_plot()
    return pulled


def _line(points: Floats, ink: Ink, width: int) -> None:
    draw, colour = implot.get_plot_draw_list(), theme.packed(ink)
    pixels = [implot.plot_to_pixels(x, y) for x, y in points.tolist()]
    draw.add_polyline(list(pixels), colour, thickness=px(width).x, flags=0)
    for pixel in pixels if width > 1 and len(pixels) <= _MOST_DOTS else ():
        draw.add_circle_filled(pixel, px(3).x, colour)


def _flag(alpha_deg: float, value: float, is_left: bool) -> None:
    at = implot.plot_to_pixels(alpha_deg, value)
    implot.get_plot_draw_list().add_circle(at, px(7).x, theme.packed(WHITE), thickness=2)
    beside = at + px(62 if is_left else -62, -14)
    marks.tag((beside.x, beside.y), f"{value:z.3f} at {alpha_deg:z.3g}°", WHITE)
