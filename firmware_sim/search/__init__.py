"""What the engines share. docs/search.md is the map.

`interface`, `deepening`, `levels` and `perfect` are plain Python, `chance` and `weights` need
numpy, and the rest brings in numba. To give a game an engine, start at `negamax_engine`, or at
`perfect` if the game is solved.
"""
