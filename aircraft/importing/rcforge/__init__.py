"""Importing from RCForge."""
