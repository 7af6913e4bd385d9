"""All that is in the world but the aircraft: the scenery, a course's marks and the effects."""
