"""The engine behind the Universal Chess Interface."""
