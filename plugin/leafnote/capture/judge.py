"""Which signs make a sentence worth a note, worth a hint, or an instruction about how to work.

The signs are the keys of `capture.yaml`, and three that say how much else the prompt holds:

- `short`: the person's own words are at most a paragraph. More is a brief, full of rules for one task.
- `alone`: the prompt is a line or two, and neither asks a question nor sets a task.
- `telling`: it is `alone`, and says more than a few words.
"""

from __future__ import annotations

from leafnote.text.own_words import own_lines
from leafnote.text.sentences import sentences
from leafnote.text.signs import Phrases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.drafting import Draft
    from leafnote.capture.habits import Instruction
    from leafnote.text.sentences import Sentence

_MOST_SEARCHED = 4400  # Characters. More would slow the hook.


class Rule:
    """Holds for a sentence that has one sign of each group in `needs` (`a|b c`), and no sign in `unless`.

    No other rule of its table holds for its `example`.
    """

    def __init__(self, kind: str, needs: str, unless: str, example: str) -> None:
        self.kind = kind
        self.needs = [group.split("|") for group in needs.split()]
        self.unless = unless.split()
        self.example = example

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


# Chosen on the tuning histories. The lengths are in the unit of `_size`.
_LONGEST_SHORT = 600
_LONGEST_ALONE = 200
_MOST_SENTENCES_ALONE = 3
_LEAST_TELLING = 4  # In words of substance.

_BUSY = ("question", "task", "limiter")
# In a prompt that stands alone, one sentence may scold or praise and the next state the rule.
_SHARED = ("rebuke", "repeat", "praise", "deadline", "hedge")
_OUTRIGHT = ("request", "decree", "scope", "policy")
_HEADING = (*_OUTRIGHT, "limiter", "deadline")


class Verdict:
    """What a prompt holds.

    `hint`: it may hold lasting feedback, in the sentences of `topic`. `draft`: the note, if it clearly does.
    `instructions`: what it says about how to work, which `learn` proposes once it recurs.
    """

    def __init__(self, topic: str, draft: Draft | None, instructions: list[Instruction], unsaved: bool = False) -> None:
        self.unsaved = unsaved  # The prompt asks not to be saved.
        self.hint = bool(topic)
        self.topic = topic
        self.draft = draft
        self.instructions = instructions


def judge(prompt: str, phrases: Phrases, with_instructions: bool = False) -> Verdict:
    said = list(sentences(prompt, phrases))
    # `sentences` reads only the ends of a long prompt, and the request not to save it may stand between them.
    own = "\n".join(own_lines(prompt[:_MOST_SEARCHED])) if len(prompt) > 1200 else ""
    middle = (one for at in range(400, len(own) - 400, 1000) for one in sentences(own[at : at + 1200], phrases))
    unsaved = any("unsaved" in sentence.keys for sentence in (*said, *middle))
    if unsaved or not said or "role" in said[0].keys:
        return Verdict("", None, [], unsaved)
    marked = list(zip(said, _in_context(said, prompt), strict=True))
    kinds = {at: rule.kind for at, (_, keys) in enumerate(marked) if (rule := first_that_holds(SAVE, keys))}
    topic = [each.text for at, (each, keys) in enumerate(marked) if at in kinds or first_that_holds(HINT, keys)]
    instructing = [sentence for sentence, keys in marked if with_instructions and first_that_holds(INSTRUCTION, keys)]
    draft, instructions = None, []
    # Few prompts get this far, so the others are spared these imports.
    if kinds:
        from leafnote.capture.drafting import drafted

        draft = drafted(said, kinds, any(marked[at][1].intersection(_OUTRIGHT) for at in kinds))
    if instructing:
        from leafnote.capture.habits import instructions_in

        instructions = instructions_in(instructing, phrases)
    return Verdict(" ".join(topic), draft, instructions)


def _in_context(said: list[Sentence], prompt: str) -> list[set[str]]:
    """Each sentence's signs, with those that it takes from the whole prompt and from the heading of its list."""
    everywhere = {key for sentence in said for key in sentence.keys}
    shared = {"short"} if _size("".join(sentence.source for sentence in said)) <= _LONGEST_SHORT else set()
    small = _size(prompt) <= _LONGEST_ALONE and len(said) <= _MOST_SENTENCES_ALONE and said[0].line == said[-1].line
    if small and everywhere.isdisjoint(_BUSY):
        shared |= {"alone", *everywhere.intersection(_SHARED)}
        if sum(sentence.substance() for sentence in said) >= _LEAST_TELLING:
            shared.add("telling")
    marked = []
    heading: set[str] = set()
    for sentence in said:
        marked.append(sentence.keys | shared | (heading if sentence.listed else set()))
        if not sentence.listed:
            heading = set() if sentence.substance() else sentence.keys.intersection(_HEADING)
    return marked


def _size(text: str) -> int:
    """In UTF-8 bytes, by which Chinese and English say about as much."""
    return len(text.encode(errors="replace"))
