"""Making up scenarios, orders and smaller games, with no knowledge of the game."""
