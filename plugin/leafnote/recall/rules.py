"""Which sections of the rule files a host is not sent, since it has them already."""

from __future__ import annotations

import os

from leafnote.cache.records import RULE
from leafnote.disk import stamp_of
from leafnote.sources.rule_files import governed_folder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.cache.reader import Cache
    from leafnote.cache.records import Entry
    from leafnote.hosts.host import Host


def withheld_sections(cache: Cache, host: Host) -> frozenset[str]:
    """Working it out opens files, so the answer is kept."""
    project = cache.project
    folder = project.start
    switches = [stamp_of(os.path.join(project.top, file)) for file in host.rule_switches]
    question, valid_while = f"sections that {host.name} has in {folder}", f"{cache.signature} {switches}"
    if (answer := cache.answer(question, valid_while)) is None:
        answer = "\0".join(_work_out(cache, host, folder))
        cache.keep_answer(question, valid_while, answer)
    return frozenset(answer.split("\0")) - {""}


def _work_out(cache: Cache, host: Host, folder: str) -> list[str]:
    """The sections of the files that the host loads, and any copy of them, as where `AGENTS.md` repeats `CLAUDE.md`."""
    project = cache.project
    if not (rules := project.rules):
        return []
    candidates = {*rules.files, *host.rule_switches}
    present = [file for file in sorted(candidates) if os.path.isfile(os.path.join(project.top, file))]
    own = host.loaded_rules(project.top, folder, present)
    loaded = rules.with_imports(own, set(filter(host.follows_imports, own)))
    sections = cache.entries(RULE)
    had = {(_folder(one), one.text) for one in sections if os.path.realpath(project.path(one.path)) in loaded}
    return [one.name for one in sections if ("", one.text) in had or (_folder(one), one.text) in had]


def _folder(section: Entry) -> str:
    return governed_folder(section.name.rpartition("#")[0] or section.name)
