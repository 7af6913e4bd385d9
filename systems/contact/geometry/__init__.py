"""The points and solids that parts touch with, and the distances between them."""
