"""The things that a user can be doing. One of them is in front, and fills the screen."""
