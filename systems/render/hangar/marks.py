"""Signs drawn over the aircraft: its balance points, and the arrows that move a part."""

import math

from imgui_bundle import imgui

from systems.render.hangar.orbit import Pixel
from systems.render.hangar.theme import CARD, SMALL_SIZE, font, packed, px
from systems.render.ui.inks import AMBER, BLUE, DARK, RED, WHITE, Ink


def centre_of_gravity(at: Pixel, is_named: bool = True) -> None:
    """The quartered circle of a plan."""
    draw, radius = imgui.get_window_draw_list(), px(7).x
    if is_named:
        _flag(at, "CG", WHITE, rise=1)
    draw.add_circle_filled(at, radius + 1.5, packed(DARK))
    for start_rad in (0.0, math.pi):
        draw.path_line_to(at)
        draw.path_arc_to(at, radius, start_rad, start_rad + math.pi / 2)
        draw.path_fill_convex(packed(WHITE))
    draw.add_circle(at, radius, packed(WHITE))


def neutral_point(at: Pixel, is_named: bool = True) -> None:
    draw = imgui.get_window_draw_list()
    if is_named:
        _flag(at, "Neutral point", BLUE, rise=-1)
    draw.add_ngon_filled(at, px(8).x, packed(DARK), 4)
    draw.add_ngon_filled(at, px(6).x, packed(BLUE), 4)


def arrow(start: Pixel, end: Pixel, name: str, ink: Ink, is_lit: bool) -> None:
    draw, ink = imgui.get_window_draw_list(), AMBER if is_lit else ink
    draw.add_line(start, end, packed(DARK), px(4).x)
    draw.add_line(start, end, packed(ink), px(2).x)
    draw.add_circle_filled(end, px(10).x, packed(DARK))
    draw.add_circle_filled(end, px(9).x, packed(ink))
    with font(SMALL_SIZE, is_bold=True):
        size = imgui.calc_text_size(name)
        draw.add_text((end[0] - size.x / 2, end[1] - size.y / 2), packed(DARK), name)


def grip(at: Pixel, is_lit: bool) -> None:
    """It is hollow, so that the plan shows where it is put."""
    draw, radius = imgui.get_window_draw_list(), px(7 if is_lit else 5).x
    draw.add_circle(at, radius, packed(DARK), thickness=px(4).x)
    draw.add_circle(at, radius, packed(WHITE if is_lit else AMBER), thickness=px(2).x)


def pin(at: Pixel) -> None:
    draw, middle = imgui.get_window_draw_list(), imgui.ImVec2(*at)
    for arm in (px(12, 0), px(0, 12)):
        draw.add_line(middle - arm, middle + arm, packed(RED))
    draw.add_circle(at, px(6).x, packed(RED), thickness=px(2).x)


def tag(at: Pixel, words: str, ink: Ink) -> None:
    """Centred on that point, or as near as keeps all of it in view."""
    draw = imgui.get_window_draw_list()
    with font(SMALL_SIZE, is_bold=True):
        half, pad, middle = imgui.calc_text_size(words) / 2, px(6, 2), imgui.ImVec2(*at)
        left, right = draw.get_clip_rect_min().x, draw.get_clip_rect_max().x
        middle.x = max(min(middle.x, right - half.x - pad.x), left + half.x + pad.x)
        draw.add_rect_filled(middle - half - pad, middle + half + pad, packed(CARD), px(4).x)
        draw.add_text(middle - half, packed(ink), words)


def _flag(at: Pixel, words: str, ink: Ink, rise: int) -> None:
    end = (at[0], at[1] - rise * px(96).x)
    imgui.get_window_draw_list().add_line(at, end, packed(ink))
    tag(end, words, ink)
