"""The server behind ``rulewright serve``. It has no public names: the command is the way to use it."""
