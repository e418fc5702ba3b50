"""The first floor: errors, names, immutable values, declarations and limits."""
