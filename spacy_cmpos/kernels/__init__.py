"""Tools for writing kernels, which are Python functions that numba compiles."""
