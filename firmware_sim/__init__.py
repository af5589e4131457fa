"""What would be in the ROM: rules, state machine and engine. All of it is internal."""
