"""Sound, worked out from the same picture that is drawn. Only `output.speaker` needs a device."""
