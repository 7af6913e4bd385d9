"""Radios on a serial port: the Arduino bridge, and receivers wired straight to an adapter."""
