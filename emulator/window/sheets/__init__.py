"""What lies over the rest: a sheet, the banner at the end of a game, and messages."""
