"""The fourth floor: what a rule's author holds, such as hooks, rules and the turn."""
