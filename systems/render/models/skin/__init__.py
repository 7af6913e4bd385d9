"""A builder's own mesh, drawn in place of the parts' shapes."""
