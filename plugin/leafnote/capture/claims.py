"""Tell whether two sentences cannot both hold."""

from __future__ import annotations

from leafnote.capture.likeness import relations
from leafnote.capture.stance import Stance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.capture.signs import Phrases


# What any tool is chosen for. These do not say that two rules about one kind of tool are about different things.
_PURPOSES = frozenset(("instal", "packag", "depend", "manag", "librari", "project", *"安装依赖包管理器库项目"))
# Capture passes over 前 and 后 as grammar, and here they are what tells two rules apart.
_SIDES = ("前端", "后端", "前台", "后台")


class Claim:
    """One sentence, parsed once for all the others that it is compared with."""

    def __init__(self, sentence: str, phrases: Phrases) -> None:
        self._sentence = sentence
        self._phrases = phrases
        self._stance = Stance(sentence, phrases)
        self._subject = self._stance.subject | {side for side in _SIDES if side in sentence}

    def contradicts(self, older: Claim) -> bool:
        ours, theirs = self._stance, older._stance
        is_one_kind_of_tool = bool(set(ours.tools.values()) & set(theirs.tools.values()))
        if not (is_one_kind_of_tool or ours.subject & theirs.subject) or ours.clauses == theirs.clauses:
            return False
        # A word of its own makes the newer a special case, or another matter: "spaces in YAML" after "use tabs".
        # That doubt goes if it names the older choice, as in "pnpm, not yarn".
        narrows = self._subject - older._subject - (_PURPOSES if is_one_kind_of_tool else set())
        if narrows and not _rules_out(ours, theirs):
            return False
        if is_one_kind_of_tool and self._subject | older._subject <= _PURPOSES:
            return any(_chooses_another(ours, theirs, family) for family in ours.tools.values())
        return relations(self._sentence, {"older": older._sentence}, self._phrases).get("older") == "rival"


def _chooses_another(ours: Stance, theirs: Stance, family: str) -> bool:
    mine, other = ours.choices(family), theirs.choices(family)
    return bool(mine and other and mine.isdisjoint(other)) or _rules_out(ours, theirs) or _rules_out(theirs, ours)


def _rules_out(one: Stance, other: Stance) -> bool:
    return bool((one.unwanted - one.wanted) & other.wanted & other.tools.keys())
