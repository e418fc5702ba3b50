"""Showing a match in a terminal, and asking a person for orders."""
