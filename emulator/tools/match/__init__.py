"""Matches between two players."""
