"""What the engines share.

`interface`, `deepening`, `levels` and `several_lines` are plain Python; the rest brings in numpy
or numba. To give a game an engine, start at `negamax_engine`.
"""
