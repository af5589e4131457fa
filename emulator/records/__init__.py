"""Game records in the shape of PGN. docs/records.md gives the format.

Reading flows one way, through a file for each step:

    record_file   bytes to text
    splitting     text to records: each game's tags and movetext
    tokens        movetext to tokens
    titles        lines of prose among the tokens to comments
    parsing       tokens to a game tree
    results       the result that the record states

`reading` runs these for each game that a record could be of, and `listing` runs them in a thread.
"""
