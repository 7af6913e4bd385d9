"""The hangar's buttons, boxes and text, in the look of the menus."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import batched

from imgui_bundle import imgui

from systems.render.hangar import theme
from systems.render.hangar.theme import DIM, SMALL_SIZE, TEXT_SIZE, faded, font, inks, legible, px
from systems.render.ui.inks import AMBER, DARK, MUTED, RED, WHITE, Ink

type Box = tuple[float, float, float, float]
"""Left, top, width and height, in pixels."""

FILL = -1e-6
"""As a width: all that is left of the line."""
_FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_saved_settings
)
_LIT = {
    "text": DARK,
    **dict.fromkeys(("button", "header"), AMBER),
    **dict.fromkeys(("button_hovered", "header_hovered"), (1.0, 0.8, 0.42, 1.0)),
    **dict.fromkeys(("button_active", "header_active"), (0.9, 0.62, 0.15, 1.0)),
}
_MOST_TABS_ABREAST = 7
_typed: dict[int, str] = {}
_mixed: dict[int, list[float]] = {}


def literal(words: str) -> str:
    """For a label. ImGui would hide whatever follows two hashes."""
    return legible(words).replace("#", "# ") if "##" in words else legible(words)


@contextmanager
def pane(name: str, box: Box, ink: Ink = theme.COLUMN) -> Iterator[None]:
    imgui.set_next_window_pos(box[:2])
    imgui.set_next_window_size(box[2:])
    flags = imgui.WindowFlags_
    still = flags.no_bring_to_front_on_focus | flags.no_scrollbar | flags.no_scroll_with_mouse
    with inks(window_bg=ink):
        imgui.begin(name, flags=_FIXED | still)
    yield
    imgui.end()


@contextmanager
def card(
    name: str,
    at: tuple[float, float],
    width: float,
    ink: Ink = theme.CARD,
    hangs: bool = True,
    is_inert: bool = False,
) -> Iterator[None]:
    """It floats over the panes, as tall as what is in it, and hangs from `at` or stands on it."""
    imgui.set_next_window_pos(at, pivot=(0, 0 if hangs else 1))
    imgui.set_next_window_size((width, 0))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, px(8).x)
    flags = _FIXED | (imgui.WindowFlags_.no_inputs if is_inert else 0)
    with inks(window_bg=ink):
        imgui.begin(name, flags=flags)
    imgui.pop_style_var()
    yield
    imgui.end()


@contextmanager
def scrolled(name: str, height: float = 0.0) -> Iterator[None]:
    """A negative height leaves that much below it."""
    imgui.begin_child(name, (0, height))
    yield
    imgui.end_child()


@contextmanager
def scope(name: object) -> Iterator[None]:
    """Tells apart widgets that have the same label."""
    imgui.push_id(str(name))
    yield
    imgui.pop_id()


def popup(name: str, is_opened: bool, width: float = 180.0) -> Iterator[None]:
    """Under the last widget. Looping over it runs the body once, if it is open."""
    if is_opened:
        imgui.open_popup(name)
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        screen, wide = imgui.get_io().display_size, px(width + 8).x
        is_low = high.y > 0.6 * screen.y
        top = low.y - px(4).x if is_low else high.y + px(4).x
        imgui.set_next_window_pos((min(low.x, screen.x - wide), top), pivot=(0, is_low))
    imgui.set_next_window_size_constraints(px(width, 0), px(width, 590))
    if imgui.begin_popup(name, imgui.WindowFlags_.no_move):
        _close_on_escape()
        yield
        imgui.end_popup()


def is_popup_open() -> bool:
    return imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def _close_on_escape() -> None:
    if imgui.is_key_pressed(imgui.Key.escape, False):
        imgui.close_current_popup()


def text(words: str, ink: Ink = WHITE, size: float = TEXT_SIZE, is_bold: bool = False) -> None:
    with font(size, is_bold), inks(text=ink):
        imgui.text_unformatted(legible(words))


def note(words: str, ink: Ink = MUTED) -> None:
    """Small, and wrapped."""
    imgui.push_text_wrap_pos(0)
    text(words[:2000], ink, SMALL_SIZE)
    imgui.pop_text_wrap_pos()


def heading(words: str) -> None:
    imgui.dummy(px(0, 3))
    text(words.upper(), AMBER, SMALL_SIZE, is_bold=True)


def shortened(words: str, width: float) -> str:
    words = whole = legible(words[:200])
    kept = len(whole)
    while kept and imgui.calc_text_size(words).x > width:
        kept -= 1
        words = f"{whole[:kept]}…"
    return words


def tip(words: str) -> None:
    """Shown when the mouse rests on the last widget."""
    flags = imgui.HoveredFlags_.for_tooltip | imgui.HoveredFlags_.allow_when_disabled
    if words and imgui.is_item_hovered(flags) and imgui.begin_tooltip():
        imgui.push_text_wrap_pos(px(320).x)
        for line in words.split("\n"):
            text(line, MUTED, SMALL_SIZE)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def button(
    label: str, help: str = "", is_lit: bool = False, is_enabled: bool = True, width: float = 0.0
) -> bool:
    imgui.begin_disabled(not is_enabled)
    with inks(**(_LIT if is_lit else {})), font(is_bold=is_lit):
        is_pressed = imgui.button(literal(label), (width, 0))
    imgui.end_disabled()
    tip(help)
    return is_pressed


def link(label: str, help: str = "", ink: Ink = DIM) -> bool:
    """A button with no plate."""
    with inks(button=theme.CLEAR, text=ink):
        return button(label, help)


def cross(help: str) -> bool:
    """At the right end of the last line."""
    at_right(imgui.calc_text_size("×").x + px(16).x)
    return link("×", help)


def at_right(width: float) -> None:
    imgui.same_line()
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - width)


def share(count: int) -> float:
    """The width of each of that many widgets that fill the line."""
    gap = imgui.get_style().item_spacing.x
    return (imgui.get_content_region_avail().x - gap * (count - 1)) // count


def row(label: str, detail: str = "", is_chosen: bool = False, indent: float = 0.0) -> bool:
    """A line of a list. In a popup, choosing it closes that."""
    draw, at = imgui.get_window_draw_list(), imgui.get_cursor_screen_pos()
    pad, height = px(8, 3), px(24).x
    with font(SMALL_SIZE):
        detail = shortened(detail, px(190).x)
        detail_width = imgui.calc_text_size(detail).x
    width = imgui.get_content_region_avail().x
    with inks(header_hovered=theme.CLEAR, header_active=theme.CLEAR):
        is_pressed, _ = imgui.selectable(f"##{literal(label)}", False, size=(0, height - pad.y))
    if is_chosen or imgui.is_item_hovered():
        ink = theme.packed(AMBER if is_chosen else faded(WHITE, 0.12))
        draw.add_rect_filled(at, (at.x + width, at.y + height), ink, px(5).x)
    with font(is_bold=is_chosen):
        label = shortened(label, width - indent - detail_width - 2.5 * pad.x)
        ink = theme.packed(DARK if is_chosen else WHITE)
        draw.add_text((at.x + pad.x + indent, at.y + pad.y), ink, label)
    with font(SMALL_SIZE):
        ink = theme.packed(DARK if is_chosen else DIM)
        draw.add_text((at.x + width - detail_width - pad.x, at.y + 1.5 * pad.y), ink, detail)
    return is_pressed


def tabs(names: Sequence[str], chosen: str) -> str:
    """In even rows, with a bar under the one that is chosen."""
    imgui.push_font(None, 16.5)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, px(0, 4))
    rows = math.ceil(len(names) / _MOST_TABS_ABREAST)
    picked = [_tab_row(row, chosen) for row in batched(names, math.ceil(len(names) / rows))]
    imgui.pop_style_var()
    imgui.pop_font()
    imgui.dummy(px(0, 2))
    return next(filter(None, picked), chosen)


def _tab_row(names: Sequence[str], chosen: str) -> str | None:
    spare = imgui.get_content_region_avail().x - sum(imgui.calc_text_size(n).x for n in names)
    draw, wanted = imgui.get_window_draw_list(), None
    for place, name in enumerate(names):
        if place:
            imgui.same_line(spacing=0)
        with inks(button=theme.CLEAR, text=AMBER if name == chosen else MUTED):
            if imgui.button(name, (imgui.calc_text_size(name).x + spare // len(names), 0)):
                wanted = name
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        ink = theme.packed(AMBER if name == chosen else faded(WHITE, 0.14))
        draw.add_rect_filled((low.x, high.y), (high.x, high.y + px(2).x), ink)
    return wanted


def text_box(
    name: str, words: str, hint: str = "", width: float = FILL, unit: str = "", ink: Ink = WHITE
) -> str | None:
    """What was typed, once Enter is pressed or the box is left."""
    key = imgui.get_id(name)
    imgui.set_next_item_width(width)
    with inks(text=ink, **({"frame_bg": faded(RED, 0.2)} if ink == RED else {})):
        flags = imgui.InputTextFlags_.auto_select_all
        is_changed, typed = imgui.input_text_with_hint(f"##{name}", hint, words, flags)
    legible(typed)
    if is_changed:
        _typed[key] = typed
    low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    draw = imgui.get_window_draw_list()
    if imgui.is_item_active():
        draw.add_rect(low, high, theme.packed(AMBER), px(5).x)
    taken = imgui.calc_text_size(typed or hint).x + px(16).x
    with font(SMALL_SIZE):
        size = imgui.calc_text_size(unit)
        if unit and taken + size.x < high.x - low.x:
            at = (high.x - size.x - px(6).x, (low.y + high.y - size.y) / 2)
            draw.add_text(at, theme.packed(DIM), unit)
    entered = _typed.pop(key, None) if imgui.is_item_deactivated() else None
    return None if entered == words else entered


def live_box(name: str, words: str, hint: str = "", width: float = FILL) -> tuple[str, bool]:
    """What is in it now, and whether Enter was pressed."""
    imgui.set_next_item_width(width)
    _, words = imgui.input_text_with_hint(f"##{name}", hint, words)
    legible(words)
    return words, imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.enter)


def choice(name: str, chosen: str, names: Sequence[str], width: float = FILL) -> str | None:
    picked = None
    imgui.set_next_item_width(width)
    draw, wide = imgui.get_window_draw_list(), imgui.calc_item_width()
    corner = imgui.get_cursor_screen_pos() + imgui.ImVec2(wide, 0)
    flags = imgui.ComboFlags_.height_large | imgui.ComboFlags_.no_arrow_button
    is_open = imgui.begin_combo(f"##{name}", literal(shortened(chosen, wide - px(30).x)), flags)
    _chevron(draw, corner + px(-14, 13), points_down=True)
    if is_open:
        _close_on_escape()
        for each in names:
            if row(each, is_chosen=each == chosen):
                picked = each
        imgui.end_combo()
    return picked


def fold(label: str, detail: str, is_open: bool, must_open: bool = False) -> bool:
    """A line that opens and shuts what is under it. `is_open` is how it starts."""
    memory, key = imgui.get_state_storage(), imgui.get_id("fold")
    is_open = must_open or memory.get_bool(key, is_open)
    at, words = imgui.get_cursor_screen_pos(), literal(label) + detail
    size = imgui.ImVec2(imgui.calc_text_size(words).x + px(24).x, imgui.get_frame_height())
    is_open ^= imgui.invisible_button(f"##{literal(label)}", size)
    memory.set_bool(key, is_open)
    draw, ink = imgui.get_window_draw_list(), imgui.get_color_u32(imgui.Col_.text)
    draw.add_text(at + px(0, 4), ink, words)
    _chevron(draw, at + imgui.ImVec2(size.x, 0) + px(-12, 14), points_down=is_open)
    return is_open


def _chevron(draw: imgui.ImDrawList, at: imgui.ImVec2, points_down: bool) -> None:
    corners = ((-4, -2), (0, 2), (4, -2))
    for along, across in corners:
        draw.path_line_to(at + (px(along, across) if points_down else px(across, along)))
    draw.path_stroke(theme.packed(DIM), thickness=px(2).x)


def slider(
    name: str, value: float, low: float, high: float, form: str, flags: int = 0, width: float = FILL
) -> float:
    """With its label. `form` is as for printf."""
    label(name)
    imgui.set_next_item_width(width)
    flags |= imgui.SliderFlags_.always_clamp
    return imgui.slider_float(f"##{name}", value, low, high, form, flags)[1]


def place_slider(name: str, count: int) -> int:
    """It remembers its own place, which it counts from 1 and returns from 0."""
    memory, key = imgui.get_state_storage(), imgui.get_id(name)
    imgui.set_next_item_width(FILL)
    place = imgui.slider_int(f"##{name}", min(memory.get_int(key, 1), count), 1, count)[1]
    memory.set_int(key, place)
    return max(place - 1, 0)


def colour(name: str, rgb: Sequence[float]) -> list[float] | None:
    """A swatch that opens a picker. Returns the new colour once it is let go."""
    picked, key = None, imgui.get_id(name)
    for _ in popup(name, imgui.color_button(f"##{name} swatch", (*rgb[:3], 1.0)), width=240):  # type: ignore[arg-type]
        flags = imgui.ColorEditFlags_.no_side_preview | imgui.ColorEditFlags_.no_inputs
        imgui.set_next_item_width(FILL)
        is_changed, mixed = imgui.color_picker3("##picker", _mixed.get(key, list(rgb)), flags)
        if is_changed:
            _mixed[key] = list(mixed)
        if not imgui.is_mouse_down(0):
            picked = _mixed.pop(key, None)
    return picked


def label(words: str, help: str = "", ink: Ink = MUTED) -> None:
    """At the left of a form's line. The next widget goes beside it."""
    left = imgui.get_cursor_pos_x()
    column = px(128).x + imgui.get_cursor_start_pos().x
    imgui.align_text_to_frame_padding()
    text(shortened(words, column - left - px(4).x), ink)
    tip(help)
    imgui.same_line(column)


def figure(name: str, value: str, ink: Ink = AMBER) -> None:
    """As on the menus' cards."""
    imgui.begin_group()
    text(name.upper(), MUTED, 13.5, is_bold=True)
    imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() - px(6).x)
    text(value, ink, 22, is_bold=True)
    imgui.end_group()


def table(name: str, heads: Sequence[str], lines: Sequence[Sequence[str]]) -> None:
    """The first column names each line, and the last is what matters."""
    flags = imgui.TableFlags_.borders_inner_h | imgui.TableFlags_.sizing_stretch_same
    if imgui.begin_table(name, len(heads), flags):
        for place in range(len(heads)):
            imgui.table_setup_column("", init_width_or_weight=1.0 if place else 1.5)
        for head in heads:
            imgui.table_next_column()
            text(head.upper(), DIM, 13.5, is_bold=True)
        for line in lines:
            for place, cell in enumerate(line, 1):
                imgui.table_next_column()
                note(cell, AMBER if place == len(line) else WHITE if place > 1 else MUTED)
        imgui.end_table()


def meter(name: str, value: float, words: str) -> None:
    """A bar from the middle, for a value from -1 to 1."""
    at, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    width = imgui.get_content_region_avail().x
    left, right = at.x + 0.47 * width, at.x + width - px(56).x
    text(shortened(name, 0.46 * width), MUTED)
    at_right(imgui.calc_text_size(words).x)
    text(words)
    middle, top, bottom = (left + right) / 2, at.y + px(6).x, at.y + px(14).x
    ends = sorted((middle, middle + max(min(value, 1), -1) * (right - middle)))
    draw.add_rect_filled((left, top), (right, bottom), theme.packed(faded(WHITE, 0.12)), 4)
    draw.add_rect_filled((ends[0] - 1, top), (ends[1] + 1, bottom), theme.packed(AMBER), 2)
