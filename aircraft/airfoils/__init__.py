"""Wing sections as JSON: the bundled library, and making its curves."""
