"""The air's forces on wings, hulls and lumps."""
