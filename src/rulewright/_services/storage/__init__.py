"""States, boards and events as JSON data, and back."""
