"""Which sections of the rule files a host is not sent, since it has them already."""

from __future__ import annotations

import os

from leafnote.cache.cache import Cache
from leafnote.cache.records import RULE, Entry
from leafnote.hosts.host import Host
from leafnote.memory.rule_files import RuleFiles, governed_folder, imports_of
from leafnote.problem import Problem
from leafnote.system.disk import stamp_of


def withheld_sections(cache: Cache, host: Host) -> frozenset[str]:
    """Working it out opens files, so the answer is kept."""
    project = cache.project
    folder = project.start
    question = f"sections that {host.name} has in {folder}"
    imported = _listed(cache.answer(f"files behind the {question}", cache.signature))
    if (answer := cache.answer(question, _circumstances(cache, host, imported))) is None:
        withheld, imported = _work_out(cache, host, folder)
        answer = "\0".join(withheld)
        cache.keep_answer(f"files behind the {question}", cache.signature, "\0".join(imported))
        cache.keep_answer(question, _circumstances(cache, host, imported), answer)
    return frozenset(_listed(answer))


def _listed(answer: str | None) -> list[str]:
    return answer.split("\0") if answer else []


def _circumstances(cache: Cache, host: Host, loaded: list[str]) -> str:
    """A file that the host imports is no rule file itself, and may come to import one."""
    paths = (os.path.join(cache.project.top, file) for file in (*host.rule_switches, *loaded))
    return f"{cache.signature} {list(map(stamp_of, paths))}"


def _work_out(cache: Cache, host: Host, folder: str) -> tuple[list[str], list[str]]:
    """The sections of the files that the host loads, with any copy of them in another file, and those files."""
    project = cache.project
    if not (rules := project.rules):
        return [], []
    candidates = {*rules.files, *host.rule_switches}
    present = [file for file in sorted(candidates) if os.path.isfile(os.path.join(project.top, file))]
    own = host.loaded_rules(project.top, folder, present)
    loaded = [*own, *imports_of(project.top, sorted(filter(host.follows_imports, own)))]
    real = {os.path.realpath(os.path.join(project.top, file)) for file in loaded}
    sections, cut_off = cache.entries(RULE), _cut_off(rules, own, host.rule_bytes())
    held = (one for one in sections if os.path.realpath(project.path(one.path)) in real and one.text not in cut_off)
    had = {(_folder(rules, one), one.text) for one in held}
    names = [one.name for one in sections if ("", one.text) in had or (_folder(rules, one), one.text) in had]
    return names, sorted(real)


def _cut_off(rules: RuleFiles, loaded: set[str], room: int) -> set[str]:
    """The texts of the sections that the host loses, wholly or in part, for want of `room` bytes."""
    lost = set[str]()
    for file in sorted(loaded, key=len) if room else ():
        if (size := os.path.getsize(os.path.join(rules.base, file))) > room:
            from leafnote.memory.rule_sections import load_rule_file  # Its Markdown parser is slow to import.

            try:
                whole, kept = (load_rule_file(rules, file, most).sections for most in (size, max(room, 0)))
            except Problem:
                continue  # None of it is sent anyway.
            lost |= {section.body for section in whole} - {section.body for section in kept}
        room -= size
    return lost


def _folder(rules: RuleFiles, section: Entry) -> str:
    file = section.name.rpartition("#")[0] or section.name
    return governed_folder(rules.imported.get(file, file))
