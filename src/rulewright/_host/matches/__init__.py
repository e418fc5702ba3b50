"""A match: its history, its submitted orders, and its file."""
