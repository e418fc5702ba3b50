"""Playing the games of a run, in this process or in workers."""
