"""The laws that every rule set must keep. Each raises a ``Fault`` where it is broken."""
