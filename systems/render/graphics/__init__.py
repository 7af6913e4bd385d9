"""Ursina's entities, meshes, textures and shaders, and the little that it lacks."""
