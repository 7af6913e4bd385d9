"""Puts Propwash together: simulation, recordings, analysis, the game and the command line."""
