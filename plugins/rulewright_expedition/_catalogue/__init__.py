"""Catalogues: reading, merging and exporting the entries that a scenario may name."""
