"""Text and shapes on the screen, of which the HUD and the menus are made."""
