"""The computer opponent. Only `interface` is cheap to import; the rest brings in numba."""
