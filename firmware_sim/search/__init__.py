"""What the engines share.

`interface`, `deepening`, `levels`, `perfect` and `several_lines` are plain Python; the rest brings
in numpy or numba. To give a game an engine, start at `negamax_engine`, or at `perfect` if the game
is solved.
"""
