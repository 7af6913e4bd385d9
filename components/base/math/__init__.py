"""Numbers, vectors and rotations, for kernels and Python alike."""
