"""Decals, which the paint shader projects onto any mesh, whole, moving or broken."""
