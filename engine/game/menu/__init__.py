"""The menu: its screen, what lies behind it, and its pages."""
