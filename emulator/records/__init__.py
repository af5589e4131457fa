"""Game records in the shape of PGN. docs/records.md gives the format."""
