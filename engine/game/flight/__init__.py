"""A live flight: one entity, whose components the processors of `schedule.py` work on.

A function that takes `flight: int` acts on that entity of the current world. None of it needs a
display.
"""
