"""Physical boards on a serial port. Only `ports` and `link` import pyserial."""
