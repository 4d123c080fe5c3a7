"""Which languages there are templates for, and which of them a setting or a locale means."""

import locale
import os
import re

from leafnote.problem import Problem
from leafnote.system.disk import bundled

ENGLISH = "en"
BUNDLED = [bundled("templates")]
LANGUAGE_NAMES = {"chinese": "zh", "中文": "zh", "简体中文": "zh", "繁體中文": "zh", "cn": "zh", "english": ENGLISH, "c": ENGLISH}
# The first that fits names the variety of Chinese. Windows spells its locales out.
CHINESE = {"hans|simplified": "zh", "-(hk|mo|hong|maca)": "zh-hk", "-tw|hant|traditional|繁體": "zh-tw"}


def languages(roots: list[str]) -> list[str]:
    folders = (entry for root in roots for entry in os.scandir(root) if entry.is_dir(follow_symlinks=False))
    return sorted({folder.name for folder in folders if not folder.name.startswith(".")})


def match_language(spelled: str, available: list[str]) -> str | None:
    """The folder for `zh`, `zh-CN`, `zh_CN.UTF-8` and the like."""
    tag = spelled.strip().lower().partition(".")[0].partition("@")[0].replace("_", "-")
    base = tag.partition("-")[0].partition(" ")[0]
    folders = {folder.lower().replace("_", "-"): folder for folder in available}
    if (base := LANGUAGE_NAMES.get(base, base)) == "zh" and tag not in folders:
        tag = next((variety for signs, variety in CHINESE.items() if re.search(signs, tag)), base)
    return folders.get(tag) or folders.get(base)


def require_language(spelled: str, roots: list[str]) -> None:
    if not match_language(spelled, languages(roots)):
        raise Problem("no_such_language", language=spelled, available=", ".join(languages(roots)))


def locale_language() -> str:
    variables = map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, variables), None) or locale.getlocale()[0] or ENGLISH
