"""Turns contacts into impulses, breaks and rest."""
