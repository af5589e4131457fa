"""The virtual hardware, one part to a file, and the `Device` that wires it to the firmware."""
