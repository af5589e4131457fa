"""The big board, and the small ones of the help and the start sheet."""
