"""Running rules to start a game, take a step and work out odds."""
