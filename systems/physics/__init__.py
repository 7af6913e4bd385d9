"""Mass, air, propulsion, aerodynamics and integration."""
