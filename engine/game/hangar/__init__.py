"""The hangar's screen. What it does to an aircraft is in `engine.hangar`, and needs no display."""
