"""The game that the server holds: its match, its rules as they are edited, and its bots."""
