"""The front ends that read script words: `m800 run` and `m800 --terminal`."""
