"""What goes on around the game: looking back, the review, its exercises and the coach."""
