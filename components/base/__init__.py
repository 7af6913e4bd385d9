"""Vectors, tables, kernels, file reading and errors: what every other module stands on."""
