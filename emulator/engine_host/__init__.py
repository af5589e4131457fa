"""Runs engines for the front ends and tools: compiling, loading, threads, and UCI engines."""
