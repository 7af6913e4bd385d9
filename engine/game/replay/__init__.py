"""Playing a recording back: one entity, whose components the processors of `schedule.py` work on.

A function that takes `replay: int` acts on that entity of the current world. None of it needs a
display, and plain playing needs no physics.
"""
