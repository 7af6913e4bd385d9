"""The menus' font and colours, for ImGui. Sizes are pixels of a window 720 high."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui, implot

from systems.render.ui.fonts import Face, fallbacks_for, own_face
from systems.render.ui.inks import AMBER, MUTED, WHITE, Ink
from systems.render.ui.text import plain

COLUMN = (0.04, 0.06, 0.10, 1.0)
BAR = (0.025, 0.04, 0.07, 1.0)
CARD = (0.03, 0.05, 0.09, 0.86)
DIM = (0.56, 0.64, 0.73, 1.0)
CLEAR = (0.0, 0.0, 0.0, 0.0)
TEXT_SIZE, SMALL_SIZE, TITLE_SIZE = 18.0, 15.5, 26.0
_fonts: dict[bool, imgui.ImFont] = {}
_is_merged: dict[Face, bool] = {}
"""For each fallback that some text has needed."""


def faded(ink: Ink, alpha: float) -> Ink:
    return (*ink[:3], alpha)


_INKS = {
    WHITE: ("text",),
    DIM: ("text_disabled", "scrollbar_grab_hovered"),
    COLUMN: ("window_bg",),
    (0.09, 0.12, 0.18, 1.0): ("popup_bg",),
    CLEAR: ("child_bg", "scrollbar_bg", "table_header_bg", "nav_cursor", "table_row_bg"),
    faded(WHITE, 0.08): ("frame_bg", "table_border_light", "table_border_strong"),
    faded(WHITE, 0.11): ("button", "header"),
    faded(WHITE, 0.16): ("frame_bg_hovered", "frame_bg_active", "border", "separator"),
    faded(WHITE, 0.2): ("button_hovered", "header_hovered", "scrollbar_grab"),
    faded(WHITE, 0.28): ("button_active", "header_active"),
    faded(AMBER, 0.4): ("text_selected_bg", "slider_grab", "slider_grab_active"),
    AMBER: ("check_mark", "scrollbar_grab_active", "input_text_cursor"),
}


def load_fonts() -> None:
    atlas = imgui.get_io().fonts
    for is_bold in (False, True):
        _fonts[is_bold] = atlas.add_font_from_file_ttf(own_face(is_bold).path, TEXT_SIZE)
    imgui.get_io().font_default = _fonts[False]


def legible(words: str) -> str:
    """As plain text. Any font that it needs is there from the next frame on."""
    for face in fallbacks_for(words := plain(words)):
        _is_merged.setdefault(face, False)
    return words


def merge_fallbacks() -> None:
    """Between frames."""
    for face in [face for face, is_merged in _is_merged.items() if not is_merged]:
        _is_merged[face] = True
        for own in _fonts.values():
            config = imgui.ImFontConfig()
            config.merge_mode, config.dst_font, config.font_no = True, own, face.place
            imgui.get_io().fonts.add_font_from_file_ttf(face.path, TEXT_SIZE, config)


def apply(scale: float) -> None:
    style = imgui.get_style()
    style.font_scale_main, style.font_size_base = scale, TEXT_SIZE
    for ink, names in _INKS.items():
        for name in names:
            style.set_color_(imgui.Col_[name].value, ink)
    style.window_padding, style.frame_padding = px(14, 12), px(8, 4)
    style.item_spacing, style.item_inner_spacing, style.cell_padding = px(6, 5), px(4, 4), px(4, 3)
    style.frame_rounding = style.grab_rounding = style.scrollbar_rounding = px(5).x
    style.popup_rounding = style.child_rounding = px(8).x
    style.scrollbar_size, style.indent_spacing = px(10, 12)
    style.hover_delay_short = 0.6
    style.window_border_size, style.disabled_alpha = 0.0, 0.35
    plot = implot.get_style()
    plot.plot_padding, plot.fit_padding = px(2, 4), imgui.ImVec2(0.12, 0.2)
    for name, ink in (
        ("frame_bg", CLEAR),
        ("plot_bg", faded(WHITE, 0.04)),
        ("axis_text", MUTED),
        ("axis_grid", faded(WHITE, 0.14)),
    ):
        plot.set_color_(implot.Col_[name].value, imgui.ImVec4(*ink))


def px(x: float, y: float = 0.0) -> imgui.ImVec2:
    scale = imgui.get_style().font_scale_main
    return imgui.ImVec2(round(x * scale), round(y * scale))


def packed(ink: Ink) -> int:
    """As a draw list takes it."""
    return imgui.get_color_u32(imgui.ImVec4(*ink))


@contextmanager
def font(size: float = TEXT_SIZE, is_bold: bool = False) -> Iterator[None]:
    imgui.push_font(_fonts[is_bold], size)
    yield
    imgui.pop_font()


@contextmanager
def inks(**by_name: Ink) -> Iterator[None]:
    for name, ink in by_name.items():
        imgui.push_style_color(imgui.Col_[name].value, imgui.ImVec4(*ink))
    yield
    imgui.pop_style_color(len(by_name))
