"""The computer's Four in a row: the shared negamax, and a solver with an opening book."""
