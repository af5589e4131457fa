"""Tools that use the engine directly, with no handheld around it."""
