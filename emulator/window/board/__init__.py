"""The board in the window: its marks, its pieces, and how they move."""
