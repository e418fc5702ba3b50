"""The third floor: the values of a game, from boards and orders to states and events."""
