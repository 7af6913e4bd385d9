"""Sound, worked out from the same picture that is drawn. Only `speaker` needs a device."""
