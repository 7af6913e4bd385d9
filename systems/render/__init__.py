"""Drawing: the field, the aircraft, the cameras and the instruments. It only ever reads."""
