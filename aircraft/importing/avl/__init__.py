"""Importing from the vortex-lattice program AVL."""
