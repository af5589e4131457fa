"""One small immutable class for each state of the device."""
