"""A model of how people of each rating play, learnt from their games. It needs no numba."""
