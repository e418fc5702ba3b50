"""The orders with which a game master changes a game between turns."""
