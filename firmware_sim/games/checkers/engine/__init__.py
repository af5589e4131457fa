"""The computer's checkers: the shared negamax, a learnt evaluation and endgame tables."""
