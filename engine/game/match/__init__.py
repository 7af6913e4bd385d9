"""Flying together: one entity, whose components the processors of `screen.py` work on."""
