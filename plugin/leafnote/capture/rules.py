"""Which signs make a sentence lasting feedback. The signs are the keys of `capture.yaml`, and some of context:

- `amid_task`: the prompt also sets a task or asks a question, so a bare "never ..." may be part of its specification.
- `long`: the prompt is a brief or an unmarked paste, where only an outright claim to last is believed.
- `statement`: the prompt only tells something, at some length, and asks for nothing.
- `brief`, `compound`: the prompt has hardly any substance, or has several clauses.
- `doubtful`, `likely`, `clear`, `certain`: the prompt's score (see `evidence`) is too low to save, worth a hint,
  high, or high enough for a sentence that makes no claim to last.
- `quotation`: the sentence quotes more than a term.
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


def first_that_holds(rules: tuple[Rule, ...], keys: set[str]) -> Rule | None:
    return next((rule for rule in rules if rule.holds(keys)), None)


_ORDER = "imperative|directive"
_REACH = "scope|onward|always|absolute|trigger|universal|occasion|policy|place|keep"
_NOT_MEANT = "question limiter text_task"
_NOT_OURS = f"{_NOT_MEANT} hearsay task"
_UNSURE = f"{_NOT_MEANT} hearsay hedge"
_PASSING = f"{_UNSURE} local long"
_WEAK = f"{_PASSING} doubtful"
_SPECIFICATION = f"{_WEAK} product report"

# fmt: off
SAVE = (
    Rule("request", "request", f"{_NOT_MEANT} local", "Remember that staging is rebuilt nightly."),
    Rule("request", "aside stative|directive|always|likely craft", f"{_SPECIFICATION} amid_task",
         "Remember the staging cluster is in Dublin."),
    Rule("request", "reminder scope|always|absolute|trigger|place", _SPECIFICATION,
         "Don't forget to bump the chart whenever you release."),
    Rule("rule", f"scope {_ORDER}|custom|preference|always craft", f"{_UNSURE} product local task",
         "From now on, rerun a test that fails."),
    Rule("rule", f"scope {_ORDER}|custom|preference|always|craft|keep|praise",
         f"{_UNSURE} product report local task",
         "Going forward, be blunt."),
    Rule("rule", "always craft", f"{_WEAK} product amid_task", "Never commit generated files."),
    Rule("rule", "always place|trigger|repeat|absolute", _SPECIFICATION, "Fix the build. Never use sudo in this repo."),
    Rule("rule", f"absolute {_ORDER} craft", f"{_SPECIFICATION} amid_task", "Sign the commits, no exceptions."),
    Rule("rule", f"trigger {_ORDER} craft", f"{_WEAK} product task", "Whenever you add a flag, document it."),
    Rule("rule", f"policy {_ORDER}|general|always|custom|trigger|craft", f"{_WEAK} task",
         "House rule: a migration ships alone."),
    Rule("rule", "place directive", f"{_SPECIFICATION} task", "Timestamps must be UTC in this codebase."),
    Rule("rule", "place imperative contrast", f"{_SPECIFICATION} task", "Use tabs, not spaces, in this repo."),
    Rule("rule", "universal directive craft", f"{_SPECIFICATION} amid_task",
         "Every commit must be signed with a GPG key."),
    Rule("correction", "custom rebuke|repeat|place|contrast|change|absolute", f"{_WEAK} report task",
         "No, we deploy with Helm."),
    Rule("correction", "rebuke place craft stative|contrast", f"{_SPECIFICATION} task",
         "Wrong tool, it is pnpm in this repo."),
    Rule("correction", "custom craft general|negation", f"{_SPECIFICATION} task", "We always squash."),
    Rule("correction", "definition rebuke|repeat|place|custom", _WEAK, "No, a tenant means a whole company."),
    Rule("correction", "pointer|change rebuke", f"{_WEAK} report task", "No, the runbooks live in the ops repo."),
    Rule("correction", "change pointer|general|personal craft", f"{_SPECIFICATION} amid_task",
         "The wiki is retired, the docs live in the handbook."),
    Rule("correction", f"repeat {_ORDER}|halt|contrast craft|directive", _WEAK,
         "I told you before, use the staging bucket."),
    Rule("correction", "halt craft", _SPECIFICATION, "Stop adding docstrings to tests."),
    Rule("preference", "preference craft|place", f"{_SPECIFICATION} task", "I prefer short commit messages."),
    Rule("confirmation", "praise|assent keep", f"{_UNSURE} long task doubtful",
         "Pinning the base image digest was the right call, keep doing that."),
    Rule("rule", f"likely always|policy {_ORDER}", f"{_SPECIFICATION} amid_task",
         "Do not ever bump the minimum SDK on your own."),
    Rule("request", "clear memo|aside|reminder compound", f"{_NOT_OURS} product",
         "For posterity, our staging cluster is in Dublin."),
    Rule("confirmation", "clear praise|assent keep|onward|general", _NOT_OURS,
         "Asking me before the schema change was smart, and it is welcome everywhere."),
    Rule("correction", "clear rebuke|repeat|halt|custom|change|definition", _NOT_OURS,
         "We are a pytest shop here."),
    Rule("rule", f"clear {_REACH}", f"{_NOT_OURS} product report",
         "Any new table in our schema gets an owner, without me asking."),
    Rule("preference", "clear preference|taste", f"{_NOT_OURS} quotation",
         "Small diagrams are much clearer for me than long prose, they are easier to scan."),
    Rule("fact", "certain profile|pointer|fact", f"{_PASSING} amid_task quotation",
         "Our runbooks live in the ops wiki, under Incidents, because the auditors read them."),
    Rule("rule", "certain directive|contrast|general", f"{_PASSING} amid_task quotation",
         "Handlers are only a thin layer here, and all of their SQL is in a store class."),
)

HINT = (
    Rule("request", "request", "question", "Remember that."),
    Rule("request", "memo", f"{_NOT_MEANT} product report task", "Worth knowing, Sam signs off."),
    Rule("request", "reminder|aside", "question limiter local product", "Remember to update the changelog."),
    Rule("rule", "scope", "question text_task", "From now on the basket is emptied hourly."),
    Rule("rule", "always|policy|keep|repeat|halt", f"{_NOT_MEANT} hearsay", "Don't do that again."),
    Rule("rule", f"trigger|occasion|place|absolute {_ORDER}", f"{_NOT_MEANT} local hearsay",
         "When you finish, ping me."),
    Rule("rule", "universal directive", f"{_NOT_MEANT} local task report product hearsay",
         "All prices must be in cents."),
    Rule("correction", "place craft", f"{_NOT_MEANT} local task report", "In this repo tests sit beside the source."),
    Rule("correction", "custom|definition|change", _NOT_MEANT, "We use Helm."),
    Rule("correction", "rebuke directive|contrast|stative|general craft|general", f"{_NOT_MEANT} local doubtful",
         "No, tests go in spec."),
    Rule("preference", "preference", f"{_NOT_MEANT} local", "I prefer dark backgrounds."),
    Rule("confirmation", "praise general|craft", "question limiter", "Splitting the commits was the right call."),
    Rule("fact", "profile|pointer", _NOT_MEANT, "I'm new to Rust."),
    Rule("fact", "fact", f"{_NOT_MEANT} local task report brief", "The vendor only answers support calls on Mondays."),
    Rule("fact", "likely", "question task text_task limiter",
         "Billing and search share one cluster behind a firewall."),
)
# fmt: on
