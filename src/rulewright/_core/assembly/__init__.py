"""From plugins to callable rules: select, validate, sort and dispatch."""
