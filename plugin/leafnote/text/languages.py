"""Which language a setting or a locale means, and which templates serve it."""

import locale
import os
import re

from leafnote.problem import Problem
from leafnote.system.disk import bundled
from leafnote.text import lexicon

ENGLISH = "en"
BUNDLED = [bundled("templates")]
LANGUAGE_NAMES = {"chinese": "zh", "中文": "zh", "简体中文": "zh", "cn": "zh", "english": ENGLISH, "c": ENGLISH}
# The first that fits names the variety of Chinese. Windows spells its locales out.
CHINESE = {"hans|simplified": "zh", "-(hk|mo|hong|maca)": "zh-hk", "-tw|hant|traditional": "zh-tw"}


def languages(roots: list[str]) -> list[str]:
    folders = (entry for root in roots for entry in os.scandir(root) if entry.is_dir(follow_symlinks=False))
    return sorted({folder.name for folder in folders if not folder.name.startswith(".")})


def _tag(spelled: str) -> str:
    """Without a locale's encoding and modifier."""
    return spelled.strip().partition(".")[0].partition("@")[0].replace("_", "-")


def match_language(spelled: str, available: list[str]) -> str | None:
    """The folder for `zh`, `zh-CN`, `zh_CN.UTF-8` and the like."""
    tag = _tag(spelled).lower()
    base = tag.partition("-")[0].partition(" ")[0]
    folders = {folder.lower().replace("_", "-"): folder for folder in available}
    if (base := LANGUAGE_NAMES.get(base, base)) == "zh" and tag not in folders:
        tag = next((variety for signs, variety in CHINESE.items() if re.search(signs, tag)), base)
    return folders.get(tag) or folders.get(base)


def other_language(spelled: str) -> tuple[str, str]:
    """The code and the name of `pt-BR`: `pt` and "Portuguese (Brazil)". Empty for English, Chinese and nonsense."""
    code, *rest = subtags = re.split("(?=-)", _tag(spelled).lower())
    names = lexicon.subtag_names(subtags) if code not in (ENGLISH, "zh") and spelled.isascii() else {}
    if len(names) < len(subtags):
        return "", ""
    return code, names[code] + "".join(f" ({names[subtag]})" for subtag in rest)


def setting_for(spelled: str, available: list[str]) -> str | None:
    """What `config.yaml` calls the language. None if it is neither real nor one of the templates'."""
    return _tag(spelled) if any(other_language(spelled)) else match_language(spelled, available)


def require_language(spelled: str, roots: list[str]) -> None:
    if not setting_for(spelled, languages(roots)):
        raise Problem("no_such_language", language=spelled, available=", ".join(languages(roots)))


def locale_language(roots: list[str]) -> str:
    """A locale chooses among the templates. It does not say what language a team writes its notes in."""
    variables = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    spelled = next(filter(None, variables), None) or locale.getlocale()[0] or ENGLISH
    return match_language(spelled, languages(roots)) or ENGLISH
