"""What a rule's author holds: hooks, rules and the turn."""
