"""Physical boards: a transport moves bytes, a driver decodes them, and the tracker finds the moves.

`link` runs a driver over a transport, `physical_board` joins a link to the device, and `connection`
does both for a board that `discovery` has found. pyserial and bleak are imported on first use.
"""
