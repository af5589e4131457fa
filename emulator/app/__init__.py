"""The application: all that a user does around the device. Actions go in, a screen comes out."""
