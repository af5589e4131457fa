"""The computer's checkers: the shared negamax, an NNUE evaluation and endgame tablebases."""
