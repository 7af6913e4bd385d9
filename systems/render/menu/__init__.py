"""Menus: `rows` says what a page holds, `state` works it, and only `view` needs a display."""
