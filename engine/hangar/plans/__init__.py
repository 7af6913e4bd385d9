"""Plans and photographs behind the hangar's views. Nothing here needs a display."""
