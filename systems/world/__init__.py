"""The ground, the obstacles and the air."""
