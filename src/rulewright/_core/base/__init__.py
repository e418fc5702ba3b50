"""What the rest of the core is written with: errors, names, immutable values, fields and limits."""
