"""Which signs make a sentence worth a note, worth a hint, or an instruction about how to work.

The signs are the keys of `capture.yaml`, and three that say how much else the prompt holds:

- `short`: the prompt is at most a paragraph. A longer one is a brief or a paste, full of rules for one task.
- `alone`: the prompt is a line or two, and neither asks, reports a fault nor sets a task.
- `telling`: it is `alone`, gives no order, and says more than a few words.
"""

from __future__ import annotations

from leafnote.capture.signs import SIGNS

_KNOWN = frozenset((*SIGNS, "short", "alone", "telling"))


class Rule:
    """Holds for a sentence that has one sign of each group in `needs` (`a|b c`), and no sign in `unless`.

    No other rule of its table holds for its `example`.
    """

    def __init__(self, kind: str, needs: str, unless: str, example: str) -> None:
        self.kind = kind
        self.needs = [group.split("|") for group in needs.split()]
        self.unless = unless.split()
        self.example = example
        if unknown := set(self.unless).union(*self.needs) - _KNOWN:
            raise ValueError(f"No such sign: {', '.join(sorted(unknown))}")

    def holds(self, keys: set[str]) -> bool:
        return not any(map(keys.isdisjoint, self.needs)) and keys.isdisjoint(self.unless)


def first_that_holds(rules: tuple[Rule, ...], keys: set[str]) -> Rule | None:
    return next((rule for rule in rules if rule.holds(keys)), None)


_ORDER = "imperative|directive|prohibition"
_NOT_MEANT = "question limiter hearsay"
_PASSING = f"{_NOT_MEANT} deadline hedge local"
_FEATURE = "product report"

# fmt: off
SAVE = (
    # An outright claim to last.
    Rule("request", "request", "question limiter deadline local", "Remember that staging is rebuilt nightly."),
    Rule("request", "decree craft|manner|always", f"{_PASSING} product", "Make a rule that a fix comes with a test."),
    Rule("rule", f"scope {_ORDER}|always|custom|preference|manner", f"{_PASSING} {_FEATURE} task",
         "Fix the build, and from now on lint first."),
    # A prompt that is little but a rule.
    Rule("request", "alone aside", f"{_PASSING} {_FEATURE}", "Remember the staging cluster is in Dublin."),
    Rule("rule", "alone always craft|place", f"{_PASSING} {_FEATURE}", "Never commit generated files."),
    Rule("rule", f"alone trigger {_ORDER} craft", f"{_PASSING} product", "Whenever you add a flag, document it."),
    Rule("rule", "alone policy", _PASSING, "House rule: a migration ships alone."),
    Rule("correction", "alone custom rebuke|place|repeat", f"{_PASSING} report", "No, we deploy with Helm."),
    Rule("correction", f"alone repeat {_ORDER}|halt craft", _PASSING, "I told you before, use the staging bucket."),
    Rule("preference", "alone preference craft", f"{_PASSING} {_FEATURE}", "I prefer short commit messages."),
    Rule("confirmation", "alone praise keep", _PASSING, "Pinning the image was the right call, keep doing that."),
)

HINT = (
    Rule("request", "request|decree|memo", "hearsay", "Update the cursor rules with what we learned."),
    Rule("request", "short aside", "limiter local product", "Remember the VPN is slow. Now restart it."),
    Rule("rule", "scope", "hearsay hedge", "From now on the basket is emptied hourly."),
    Rule("rule", "short always|policy|keep|repeat|halt", f"{_NOT_MEANT} product", "Don't do that again."),
    Rule("rule", f"short trigger|place {_ORDER}", f"{_NOT_MEANT} local product", "Fix it. In this repo, use tabs."),
    Rule("rule", "short manner", "limiter hearsay", "I'll run the server myself."),
    Rule("correction", "short prohibition craft", f"{_NOT_MEANT} local product", "Don't use scoped styles."),
    Rule("correction", "short custom", _NOT_MEANT, "We use Helm."),
    Rule("preference", "short preference", f"{_NOT_MEANT} local product", "I prefer dark backgrounds."),
    Rule("fact", "short profile", "question hearsay", "I'm new to Rust."),
    Rule("fact", "telling pointer|fact|place|praise", "local", "The runbooks live in the ops wiki."),
)

INSTRUCTION = (
    Rule("manner", "manner", "hearsay", "Ask me questions first."),
    Rule("rule", f"always|trigger|scope|occasion {_ORDER}", f"question hearsay local {_FEATURE}",
         "Commit after each step."),
    Rule("prohibition", "prohibition|halt craft", f"question hearsay local {_FEATURE}", "Don't touch the tests."),
)
# fmt: on
