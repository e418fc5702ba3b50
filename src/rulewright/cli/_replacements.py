"""What replacing a group has taken away."""

from __future__ import annotations

import rulewright as rw


def replacement_warnings(rules: rw.RuleSet) -> list[str]:
    """A sentence for each group whose replacement has no rule on the hooks of some members that it took."""
    replacements: dict[str, list[rw.Rule]] = {}
    for rule in rules.running_order:
        for group in dict.fromkeys(old.group for old in rule.replaced):
            replacements.setdefault(group, []).append(rule)
    warnings = []
    for group, own in replacements.items():
        groups = sorted({rule.group for rule in own})
        covered = {rule.hook for rule in rules.running_order if rule.group in groups}
        gone = {old.id: old.hook for rule in own for old in rule.replaced if old.group == group}
        kept = sorted(id for id, hook in gone.items() if hook in covered)
        if lost := [f"{id} ({gone[id]})" for id in sorted(gone) if id not in kept]:
            advice = "To keep what they do, add a rule on each of those hooks."
            if kept and group not in kept:  # A group's first rule cannot be named apart from the group.
                advice = f"To keep them, write replaces={kept[0] if len(kept) == 1 else kept!r}."
            removed = f"removed by {' and '.join(groups)}, with nothing in their place: {', '.join(lost)}"
            warnings.append(f"These members of {group} are {removed}. {advice}")
    return warnings
