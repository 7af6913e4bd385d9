"""Flying fields as JSON, and the terrain and trees that are made from them."""
