"""Fitting an aircraft to its flight logs."""
