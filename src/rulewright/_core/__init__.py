"""What a game is. The core knows no game, no file and no tool, and imports nothing else of Rulewright's."""
