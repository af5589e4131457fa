"""The computer's Reversi: learnt patterns on the shared negamax, and a solver for the ending."""
