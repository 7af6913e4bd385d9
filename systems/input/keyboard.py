"""The window's keys and focus.

Ursina's own `held_keys` is no use here: a key that is let go in another window stays down in it.
"""

from typing import Any

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ModifierButtons

from systems.input.keys import Keys


def listen(app: Any) -> Keys:
    keys, listener = Keys(), DirectObject()
    has_focus = app.win.get_properties().foreground

    def on_window_event(window: Any) -> None:
        # With no window manager it may never get the focus, so only losing it counts.
        nonlocal has_focus
        if window == app.win:
            properties = window.get_properties()
            had_focus, has_focus = has_focus, properties.foreground and not properties.minimized
            if had_focus and not has_focus:
                keys.lose_focus()

    # Otherwise a key pressed with Shift down would arrive under another name.
    app.buttonThrowers[0].node().set_modifier_buttons(ModifierButtons())
    listener.accept("buttonDown", keys.press)
    listener.accept("buttonUp", keys.release)
    listener.accept("window-event", on_window_event)
    return keys


def pointer_place(app: Any) -> tuple[float, float] | None:
    """Right and down from the window's middle, in halves of its height."""
    watcher, window = app.mouseWatcherNode, app.win
    if not watcher.has_mouse():
        return None
    aspect = window.get_x_size() / max(window.get_y_size(), 1)
    return watcher.get_mouse_x() * aspect, -watcher.get_mouse_y()
