"""Reading builders' meshes, and putting them on aircraft."""
