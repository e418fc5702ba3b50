"""Short ways to write a game, each of which expands into ordinary rules and fields."""
