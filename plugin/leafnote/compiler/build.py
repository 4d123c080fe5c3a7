"""Bring the cache up to date with the files."""

import time
from collections.abc import Callable

from leafnote.cache.reader import Cache
from leafnote.cache.records import Summary
from leafnote.cache.writer import CacheWriter, Compiled
from leafnote.compiler import reading, rivals, triggers
from leafnote.compiler.entries import Entries
from leafnote.compiler.start_text import StartText
from leafnote.compiler.survey import Survey
from leafnote.compiler.texts import Wording
from leafnote.files import unix_lines
from leafnote.formats.index import Index
from leafnote.hosts import HOSTS
from leafnote.problem import Problem
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack

MOST_PROBLEMS = 50  # That the hooks tell of. `doctor` lists them all.


def build(cache: Cache, survey: Survey, seconds: float | None, progress: Callable[[int, int], None] | None) -> None:
    """Compile what changed. Search terms stop after `seconds`, and the next build goes on with them."""
    started, writer = time.monotonic(), CacheWriter(cache)
    writer.create()
    stack, survey = reading.read_changed(cache, survey)
    wording = Wording(cache, survey, stack.config.language)
    compiled, entries = derive(cache, survey, stack, wording), Entries(stack)
    index, total = cache.terms, 0
    while True:
        # Each batch is whole in itself, since a parallel build may have written in between.
        with writer.transaction(), index.batch():
            entries.store(writer, index)
            left = len(writer.without_terms()) if seconds == 0 else entries.add_terms(writer, index)
            if wording.is_new:
                writer.put_texts(wording.texts)
            writer.put_compiled(compiled, has_all_terms=not left)
        total = max(total, left)
        if progress and total:
            progress(total - left, total)
        if not left or (seconds is not None and time.monotonic() - started > seconds):
            break
    for folder in cache.project.teams:
        folder.notice_files()


def index_parts(cache: Cache, survey: Survey, host: str) -> list[list[str]]:
    """The index in each part of the start text, worked out without writing to the cache."""
    stack = reading.read_stack(cache, survey)
    return derive(cache, survey, stack, Wording(cache, survey, stack.config.language)).indexes[host]


def derive(cache: Cache, survey: Survey, stack: Stack, wording: Wording) -> Compiled:
    comparisons = rivals.compare(stack.in_force, CacheWriter(cache).comparisons(), wording.texts.phrases)
    contradicted = rivals.contradicted(stack.in_force, comparisons)
    start = StartText(stack, wording.texts.wording, contradicted)
    cores = {name: start.core(HOSTS[name]) for name in HOSTS}
    config = stack.config
    secrets = [Problem("secret", file=note.path) for note in stack.notes if note.secrets]
    summary = Summary(
        capture=config.capture,
        triggers=config.triggers,
        prompt_budget=config.prompt_budget,
        repeat_core=config.repeat_core,
        core_leaves=stack.core_leaves,
        core_notes=[note.ref for note in stack.core_notes],
        has_rules=bool(stack.sections),
        contradicted=contradicted,
        unreadable=sorted(name for one in stack.snapshots for name in one.live.unreadable_names()),
        problems=wording.explain((stack.problems() + wording.problems)[:MOST_PROBLEMS]),
        secrets=wording.explain(secrets[:MOST_PROBLEMS]),
        expiring=start.expiring,
        untidy=[one.folder.id for one in stack.at_start if _is_untidy(stack, one, start.indexes[one.folder.id])],
    )
    return Compiled(
        survey.signature,
        survey.layout,
        cache.project.found,
        {snapshot.folder.id: snapshot.config_file for snapshot in stack.snapshots},
        comparisons,
        summary,
        cores,
        {name: start.parts(HOSTS[name], core) for name, core in cores.items()},
        triggers.command_triggers(stack),
        triggers.path_triggers(stack),
    )


def _is_untidy(stack: Stack, snapshot: Snapshot, synced: Index) -> bool:
    due = stack.due[snapshot.folder.id]
    if due.expired or due.evicted:
        return True
    if not snapshot.notes and not any(section.type for section in snapshot.index().sections):
        return False  # The folder may be another tool's, and no note calls for our sections in its index.
    return snapshot.hooks_may_write_index and str(synced) != unix_lines(snapshot.index_text)
