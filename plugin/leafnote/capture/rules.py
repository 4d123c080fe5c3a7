"""Which signs make a sentence worth a note, worth a hint, or an instruction about how to work.

The signs are the keys of `capture.yaml`, and three that say how much else the prompt holds:

- `short`: the person's own words are at most a paragraph. More is a brief, full of rules for one task.
- `alone`: the prompt is a line or two, and neither asks a question nor sets a task.
- `telling`: it is `alone`, and says more than a few words.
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
    Rule("request", "short request", "question limiter deadline local", "Remember that staging is rebuilt nightly."),
    Rule("request", "decree", f"{_PASSING} product", "Make a rule that a fix comes with a test."),
    Rule("rule", f"scope {_ORDER}|always|custom|preference|manner", f"{_PASSING} {_FEATURE} task memo dangling",
         "Fix the build, and from now on lint first."),
    # A prompt that is little but a rule.
    Rule("request", "alone aside", f"{_PASSING} {_FEATURE}", "Remember the staging cluster is in Dublin."),
    Rule("rule", "alone scope|always|policy", f"{_PASSING} {_FEATURE} memo", "Never commit generated files."),
    Rule("rule", f"alone trigger|place {_ORDER} craft", f"{_PASSING} product",
         "Whenever you add a flag, document it."),
    Rule("correction", "alone custom|repeat", f"{_PASSING} {_FEATURE}", "No, we deploy with Helm."),
    Rule("correction", "alone halt craft", f"{_PASSING} {_FEATURE}", "Stop adding docstrings to tests."),
    Rule("correction", "alone rebuke place|pointer", f"{_PASSING} {_FEATURE}", "No, the docs live in the ops repo."),
    Rule("preference", "alone preference", f"{_PASSING} {_FEATURE}", "I prefer short commit messages."),
    Rule("confirmation", "alone keep praise", f"{_NOT_MEANT} deadline local",
         "Pinning the image was the right call, keep doing that."),
)

HINT = (
    Rule("request", "request|decree|memo", "hearsay", "Update the cursor rules with what we learned."),
    Rule("rule", "scope", "hearsay hedge", "From now on the cart is emptied hourly."),
    Rule("rule", "always|policy|repeat|halt", "limiter hearsay product", "Fix the build. Always squash."),
    Rule("rule", "short aside|standing", f"{_NOT_MEANT} {_FEATURE}", "You were supposed to rebuild first."),
    Rule("rule", "short trigger|preference", f"{_NOT_MEANT} local", "Fix it. Whenever you add a flag, document it."),
    Rule("rule", "short manner", "limiter hearsay consult", "I'll run the server myself."),
    Rule("correction", "short prohibition", f"{_NOT_MEANT} local product", "Don't use scoped styles."),
    Rule("correction", "short rebuke imperative|directive craft", _NOT_MEANT, "No, run the linter on everything."),
    Rule("correction", "short custom", _NOT_MEANT, "Fix the chart. We use Helm."),
    Rule("fact", "short profile|keep", "hearsay local", "I'm new to Rust."),
    Rule("fact", "telling pointer|fact|place|taste|praise|consult", "local hearsay hedge",
         "The runbooks live in the ops wiki."),
)

INSTRUCTION = (
    Rule("manner", "manner", "hearsay local", "Ask me questions first."),
    Rule("rule", f"always|trigger|scope|occasion {_ORDER}", f"{_NOT_MEANT} local {_FEATURE}", "Commit when you stop."),
    Rule("prohibition", "prohibition|halt craft", f"question hearsay local {_FEATURE}", "Don't touch the tests."),
)
# fmt: on
