"""The fifth floor: from plugins to a checked, ordered and callable set of rules."""
