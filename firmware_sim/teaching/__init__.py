"""Grades moves and explains them, given lines that an engine has found. No engine is needed here.

`grades` turns scores into winning chances, `findings` holds the data, and `explainer` is the class
that each game extends in the `reasons.py` of its own folder.
"""
