"""Plots that are only read: curves, limits along a line, and loads against ratings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui, implot

from systems.render.hangar import theme, widgets
from systems.render.hangar.theme import px
from systems.render.ui.inks import AMBER, GREEN, MUTED, RED, WHITE, Ink

type Point = tuple[float, float]


class Spot(NamedTuple):
    x: float
    y: float
    words: str


def chart(name: str, corners: tuple[Point, Point], is_side_view: bool = False) -> Iterator[None]:
    """Looping over it runs the body once, if it can be seen.

    A side view has X rising to the left, and no scale upward.
    """
    (left, bottom), (right, top) = corners
    with theme.font(theme.SMALL_SIZE):
        if implot.begin_plot(f"##{name}", (-1, -1), implot.Flags_.canvas_only):
            flags = implot.AxisFlags_
            across, up = (flags.invert, flags.no_decorations) if is_side_view else (0, 0)
            implot.setup_axes("", "", across | flags.no_highlight, up | flags.no_highlight)
            implot.setup_axes_limits(left, right, bottom, top, implot.Cond_.always)
            implot.push_plot_clip_rect()
            yield
            implot.pop_plot_clip_rect()
            implot.end_plot()


def line(points: Sequence[Point], ink: Ink, width: float = 2) -> None:
    xs, ys = np.array(points, float).T.copy()
    spec = implot.Spec(line_color=imgui.ImVec4(*ink), line_weight=px(width).x)
    implot.plot_line("##line", xs, ys, spec)


def band(low: Point, high: Point, ink: Ink) -> None:
    first, last = implot.plot_to_pixels(low[0], high[1]), implot.plot_to_pixels(high[0], low[1])
    implot.get_plot_draw_list().add_rect_filled(first, last, theme.packed(ink))


def beside(spot: Spot, ink: Ink, is_left: bool) -> tuple[float, float]:
    """Returns the least and the most X that its words cover."""
    at, size = implot.plot_to_pixels(spot.x, spot.y), imgui.calc_text_size(spot.words)
    corner = at.x + (-size.x - px(5).x if is_left else px(5).x), at.y - size.y / 2
    implot.get_plot_draw_list().add_text(corner, theme.packed(ink), spot.words)
    ends = [implot.pixels_to_plot(corner[0] + by, at.y).x for by in (-px(3).x, size.x + px(3).x)]
    return min(ends), max(ends)


def mark(spot: Spot, ink: Ink, offset: Point) -> None:
    """Its words go on the side that `offset` points to, but within the plot."""
    at = implot.plot_to_pixels(spot.x, spot.y)
    implot.get_plot_draw_list().add_circle_filled(at, px(4).x, theme.packed(ink))
    implot.push_style_color(implot.Col_.inlay_text, imgui.ImVec4(*ink))
    implot.annotation(spot.x, spot.y, imgui.ImVec4(*theme.CLEAR), px(*offset), True, spot.words)
    implot.pop_style_color()


def read_off(spots: Sequence[Spot]) -> None:
    """The one that is nearest to the mouse."""
    if implot.is_plot_hovered():
        pixels = [implot.plot_to_pixels(spot.x, spot.y) for spot in spots]
        gaps = [pixel - imgui.get_mouse_pos() for pixel in pixels]
        nearest = int(np.argmin([gap.x**2 + gap.y**2 for gap in gaps]))
        implot.get_plot_draw_list().add_circle(pixels[nearest], px(6).x, theme.packed(WHITE))
        if imgui.begin_tooltip():
            widgets.text(spots[nearest].words, MUTED, theme.SMALL_SIZE)
            imgui.end_tooltip()


def load_bar(name: str, load: float, rating: float | None, most: float, words: str) -> None:
    """A line of a list, with a tick at its rating. `most` fills it."""
    at, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    width = imgui.get_content_region_avail().x
    ink = AMBER if rating is None else GREEN if load <= rating else RED
    with theme.font(theme.SMALL_SIZE):
        widgets.text(widgets.shortened(name, 0.4 * width), MUTED, theme.SMALL_SIZE)
        widgets.tip(name)
        widgets.at_right(imgui.calc_text_size(words).x)
    widgets.text(words, ink, theme.SMALL_SIZE)
    start, full, height = at + imgui.ImVec2(0.42 * width, px(4).x), 0.32 * width, px(9).x
    for length, fill in ((full, theme.faded(WHITE, 0.12)), (full * load / most, ink)):
        draw.add_rect_filled(start, start + imgui.ImVec2(length, height), theme.packed(fill), 2)
    if rating is not None:
        tick = start + imgui.ImVec2(full * rating / most, 0)
        draw.add_rect_filled(tick - px(1, 3), tick + px(1, 12), theme.packed(WHITE))
