"""The computer's Reversi: learnt patterns on the shared negamax, and an endgame solver."""
