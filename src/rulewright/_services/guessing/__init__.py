"""Guessing what a side cannot see, for bots and odds."""
