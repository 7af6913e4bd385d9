"""The drawing board: a view that is true to scale, with a plan behind it and grips on a part."""
