"""Which signs make a sentence lasting feedback. The signs are the keys of `capture.yaml`, and three of context:

- `amid_task`: the prompt also sets a task, so a bare "never ..." may be part of its specification.
- `long`: the prompt is a brief or an unmarked paste, where only an outright claim to last is believed.
- `statement`: the prompt only tells something, at some length, and asks for nothing.
"""

from __future__ import annotations


class Rule:
    """Holds for a sentence that has one sign of each group in `needs` (`a|b c`), and no sign in `unless`."""

    def __init__(self, kind: str, needs: str, unless: str, example: str) -> None:
        self.kind = kind
        self.needs = needs
        self.unless = unless
        self.example = example

    def holds(self, keys: set[str]) -> bool:
        needed = all(not keys.isdisjoint(group.split("|")) for group in self.needs.split())
        return needed and keys.isdisjoint(self.unless.split())


_ORDER = "imperative|directive"
_UNSURE = "question limiter hearsay text_task hedge"
_PASSING = f"{_UNSURE} local long"
_SPECIFICATION = f"{_PASSING} product report"

# fmt: off
SAVE = (
    Rule("request", "request", "question limiter text_task local", "Remember that staging is rebuilt nightly."),
    Rule("request", "reminder scope|always|trigger|place", _SPECIFICATION,
         "Don't forget to bump the chart whenever you release."),
    Rule("rule", f"scope {_ORDER}|custom|preference|always craft", _UNSURE, "From now on, sign your commits."),
    Rule("rule", f"scope {_ORDER}|custom|preference|always", f"{_UNSURE} product report",
         "Going forward, use metric units."),
    Rule("rule", "always place|craft|repeat", f"{_PASSING} product amid_task", "Never commit generated files."),
    Rule("rule", "always place|trigger|repeat", _SPECIFICATION, "Fix the build. Never use sudo in this repo."),
    Rule("rule", "always", f"{_SPECIFICATION} amid_task", "Always use metric units."),
    Rule("rule", f"trigger {_ORDER} craft", f"{_PASSING} product", "Whenever you add a flag, document it."),
    Rule("rule", f"policy {_ORDER}|general|always|custom|trigger", f"{_PASSING} task",
         "House rule: every migration needs a rollback."),
    Rule("rule", "place directive", f"{_SPECIFICATION} task", "Timestamps must be UTC in this codebase."),
    Rule("rule", "general directive craft", f"{_SPECIFICATION} task amid_task", "All commits must be signed."),
    Rule("correction", "custom rebuke|repeat|place|contrast|change|general", f"{_PASSING} report",
         "No, we deploy with Helm."),
    Rule("correction", "definition rebuke|repeat|place|custom", _PASSING, "No, a tenant means a whole company."),
    Rule("correction", f"repeat {_ORDER}|halt|contrast", _PASSING, "I told you before, use the staging bucket."),
    Rule("correction", "halt craft", _SPECIFICATION, "Stop adding docstrings to tests."),
    Rule("preference", "preference general|craft|place", f"{_SPECIFICATION} task", "I prefer short commit messages."),
    Rule("confirmation", "praise keep", _PASSING, "Pinning the base image digest was the right call, keep doing that."),
)

HINT = (
    Rule("request", "request", "question", "Remember that."),
    Rule("request", "reminder", "question limiter local", "Remember to update the changelog."),
    Rule("rule", "scope", "question text_task", "From now on the export runs hourly."),
    Rule("rule", "always|policy|keep|repeat|halt", "question limiter text_task hearsay", "Don't do that again."),
    Rule("rule", f"trigger|place {_ORDER}", "question limiter text_task local", "When you finish, ping me."),
    Rule("rule", "general directive", "question limiter text_task local task report", "All prices must be in cents."),
    Rule("correction", "custom|definition|change", "question limiter text_task", "We use Helm."),
    Rule("correction", "rebuke directive|contrast craft", "question limiter local", "No, tests go beside the code."),
    Rule("preference", "preference", "question limiter text_task local", "I prefer dark backgrounds."),
    Rule("confirmation", "praise general|craft", "question limiter", "Splitting the commits was the right call."),
    Rule("fact", "profile|pointer", "question limiter text_task", "I'm new to Rust."),
    Rule("fact", "fact", "question limiter text_task local task report", "The vendor only answers on Mondays."),
    Rule("fact", "statement", "", "Billing and search share one cluster behind the office firewall."),
)
# fmt: on
