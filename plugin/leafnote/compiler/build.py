"""Bring the cache up to date with the files."""

import time
from collections.abc import Callable

from leafnote.cache.reader import Cache, fill
from leafnote.cache.records import Summary
from leafnote.cache.writer import CacheWriter, Compiled
from leafnote.compiler import reading, rivals, triggers
from leafnote.compiler.entries import Entries, leaf_entry
from leafnote.compiler.index_text import start_index
from leafnote.compiler.survey import Survey
from leafnote.compiler.texts import Wording
from leafnote.files import unix_lines
from leafnote.formats.index import Index
from leafnote.formats.note import Note
from leafnote.problem import Problem
from leafnote.sources.memory_folder import INDEX, MEMORY
from leafnote.store import lifecycle
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.text.plain import some_names
from leafnote.text.terms import is_cjk
from leafnote.vocabulary import TEAM

NOTES_FOR_LANGUAGE = 200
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


def derive(cache: Cache, survey: Survey, stack: Stack, wording: Wording) -> Compiled:
    def say(key: str, /, **values: object) -> str:
        return fill(wording.texts.wording[key], values)

    comparisons = rivals.compare(stack.in_force, CacheWriter(cache).comparisons(), wording.texts.phrases)
    contradicted = rivals.contradicted(stack.in_force, comparisons)
    synced = {snapshot.folder.id: snapshot.index() for snapshot in stack.at_start}
    for snapshot in stack.at_start:
        synced[snapshot.folder.id].sync(stack.due[snapshot.folder.id].staying, snapshot.config.cap)
    config, main = stack.config, stack.project.main
    secrets = [Problem("secret", file=note.path) for note in stack.notes if note.secrets]
    used = {path for note in stack.core_notes for path in stack.leaves_of(note)}
    sent = {one.folder.id: [n for n in stack.in_force if n.place.source == one.folder.id] for one in stack.snapshots}
    soon = [(one, note) for one in stack.at_start for note in lifecycle.expiring(one, sent[one.folder.id])]
    summary = Summary(
        capture=config.capture,
        triggers=config.triggers,
        start_budget=config.start_budget,
        prompt_budget=config.prompt_budget,
        protocol=_protocol(stack, wording),
        index_file=main.named(INDEX) if main.layer == TEAM else "",
        over_cap={
            key if one.folder.shown == MEMORY else f"{one.folder.layer} {key}": [count, one.config.cap(key)]
            for one in stack.at_start
            for key, count in stack.due[one.folder.id].over_cap.items()
        },
        ageing={
            note.ref: one.use_name(note)
            for one in stack.snapshots
            for note in lifecycle.ageing(one, sent[one.folder.id])
        },
        repeat_core=config.repeat_core,
        # A starter leaf is named only if it has notes.
        core_leaves=[p for p in stack.core_leaves if p in used or leaf_entry(*stack.leaves[p], True).text],
        core_notes=[note.ref for note in stack.core_notes],
        has_rules=bool(stack.sections),
        contradicted=contradicted,
        unreadable=sorted(name for one in stack.snapshots for name in one.live.unreadable_names()),
        problems=wording.explain((stack.problems() + wording.problems)[:MOST_PROBLEMS]),
        secrets=wording.explain(secrets[:MOST_PROBLEMS]),
        expiring=some_names([f"{n.name} ({one.last_day(n)})" for one, n in soon if not _renews_itself(stack, one, n)]),
        untidy=[one.folder.id for one in stack.at_start if _is_untidy(stack, one, synced[one.folder.id])],
    )
    return Compiled(
        survey.signature,
        survey.layout,
        cache.project.found,
        {snapshot.folder.id: snapshot.config_file for snapshot in stack.snapshots},
        comparisons,
        summary,
        start_index(stack, synced, say, contradicted),
        triggers.command_triggers(stack),
        triggers.path_triggers(stack),
    )


def _renews_itself(stack: Stack, snapshot: Snapshot, note: Note) -> bool:
    return snapshot.is_renewable(note) and note in stack.core_notes


def _protocol(stack: Stack, wording: Wording) -> list[str]:
    if not stack.project.has_memory:
        return ["recall_only"]
    texts = [wording.texts.wording["undated"], *(note.description for note in stack.in_force[:NOTES_FOR_LANGUAGE])]
    uses_chinese = any(is_cjk(sign) and sign.isalpha() for text in texts if not text.isascii() for sign in text)
    return ["protocol", *["chinese_cues"] * uses_chinese, *["stub"] * (stack.main.tree.origin == "stub")]


def _is_untidy(stack: Stack, snapshot: Snapshot, synced: Index) -> bool:
    due = stack.due[snapshot.folder.id]
    if due.expired or due.evicted or lifecycle.used(snapshot):
        return True
    if not snapshot.notes and not any(section.type for section in snapshot.index().sections):
        return False  # The folder may be another tool's, and no note calls for our sections in its index.
    return snapshot.hooks_may_write_index and str(synced) != unix_lines(snapshot.index_text)
