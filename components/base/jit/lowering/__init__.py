"""Teaches numba our kernels, rows, tables and lanes. It is imported only to compile."""
