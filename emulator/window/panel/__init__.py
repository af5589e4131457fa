"""What goes around the case: the caption, the toolbar, and the panel with players and moves."""
