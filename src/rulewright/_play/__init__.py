"""The sixth floor: running rules to start a game, admit orders, take a step and work out odds."""
