"""Turns kernels into machine code, and keeps it."""
