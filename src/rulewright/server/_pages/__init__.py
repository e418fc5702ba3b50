"""What a page is sent of the game."""
