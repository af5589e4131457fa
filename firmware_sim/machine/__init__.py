"""The state machine that plays any game: events in, a scene and effects out."""
