"""Aircraft as JSON bundles: loading them, and spawning their parts as entities."""
