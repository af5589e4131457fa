"""The handheld's case: its body, its keys and its LCD."""
