"""The front end that reads lines and writes text: `m800 --terminal`, and the loop of `m800 run`."""
