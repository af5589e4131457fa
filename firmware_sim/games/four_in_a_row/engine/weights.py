"""The weights of the hand-made evaluation, for both engines."""

DISC_IN_OPEN_LINE = 3
THREAT = 30
THREAT_THAT_COMES_DUE = 70
"""In addition. As the board fills, the first side is left the odd rows and the second the even."""
