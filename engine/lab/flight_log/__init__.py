"""A measured flight from a CSV file: which column is what, in which unit and with which sign.

Only `following` needs the physics, so it isn't imported here.
"""

from engine.lab.flight_log.mapping import parse_mapping
from engine.lab.flight_log.reader import FlightLog, read_log

__all__ = ["FlightLog", "parse_mapping", "read_log"]
