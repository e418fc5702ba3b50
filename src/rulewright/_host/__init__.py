"""The rule set and the match, which join the core and the services for a host."""
