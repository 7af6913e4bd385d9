"""Flying a recording again with the physics, to verify it or to go on from it."""
