"""Bytes to and from a board: over a serial port, a socket or Bluetooth LE."""
