"""Boards, pieces and graphs as lists of shapes, which the window and HTML pages both draw."""
