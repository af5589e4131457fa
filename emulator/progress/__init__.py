"""Each player's results, ratings and mistakes, and the file that keeps them."""
