"""The top floor: what a host holds, which is the rule set, the match and their files."""
