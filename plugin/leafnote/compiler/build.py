"""Bring the cache up to date with the files."""

import json
import time

from leafnote.cache.reader import Cache, signature, templates_signature
from leafnote.cache.terms import TermIndex
from leafnote.compiler import entries
from leafnote.compiler.entries import Documents, Progress, transaction
from leafnote.compiler.fresh import NO_TERMS
from leafnote.compiler.start_text import StartText
from leafnote.files import unix_lines
from leafnote.formats.note import Note
from leafnote.hosts import HOSTS
from leafnote.problem import Problem
from leafnote.store.snapshot import Snapshot
from leafnote.text.plain import without_surrogates
from leafnote.triggers.patterns import compile_triggers
from leafnote.wording.capture_phrases import capture_phrases
from leafnote.wording.templates import Templates

MOST_PROBLEMS = 50  # That the hooks tell of. `doctor` lists them all.


def read_start_text(cache: Cache, known: dict[str, Note]) -> tuple[StartText, Templates]:
    snapshot = Snapshot(cache.project, known)
    templates = Templates.for_person(cache.project, snapshot.config.language)
    wording = cache.get("wording") if _has_texts(cache, templates) else templates.hook_wording()
    return StartText(snapshot, wording), templates


def _texts_source(cache: Cache, templates: Templates) -> str:
    return f"{templates.language} {templates_signature(cache.project)}"


def _has_texts(cache: Cache, templates: Templates) -> bool:
    """Whether the wording and the phrases in the cache still hold. Making them takes longer than an edited note."""
    return cache.exists and cache.get("texts_source") == _texts_source(cache, templates)


def build(cache: Cache, seconds: float | None = None, progress: Progress | None = None) -> None:
    """Compile what changed. Search terms stop after `seconds`, and the next build goes on with them."""
    started, compiled_from = time.monotonic(), signature(cache.project)
    entries.create(cache)
    start, templates = read_start_text(cache, entries.read_changed(cache))
    documents = Documents(start.notes, start.snapshot.tree)
    values: dict[str, object] = {"signature": compiled_from}
    if not _has_texts(cache, templates):
        values |= {"wording": start.wording, "phrases": capture_phrases(templates)}
        # A faulty template is tried again by each build, so that its problem is told until it is mended.
        values["texts_source"] = None if templates.problems else _texts_source(cache, templates)
    values |= _derived(start, templates)
    total = 0
    while True:
        with transaction(cache.db):
            # Each batch is whole in itself, since a parallel build may have written in between.
            documents.store(cache.db)
            left = len(documents.sources) if seconds == NO_TERMS else documents.add_terms(cache.db)
            TermIndex(cache.db).assign(start.snapshot.tree.assignments)
            rows = (
                (key, without_surrogates(json.dumps(value, ensure_ascii=False)))
                for key, value in {**values, "searchable": not left}.items()
            )
            cache.db.executemany("REPLACE INTO meta VALUES (?, ?)", rows)
        total = max(total, left)
        if progress and total:
            progress(total - left, total)
        if not left or (seconds is not None and time.monotonic() - started > seconds):
            break
    cache.forget_values()


def _derived(start: StartText, templates: Templates) -> dict[str, object]:
    snapshot = start.snapshot
    values: dict[str, object] = {}
    for host in HOSTS.values():
        core = start.core(host)
        values[f"core:{host.name}"] = [(i.kind, i.name, i.version, i.text, i.form, i.reason) for i in core]
        values[f"start:{host.name}"] = start.parts(host, core)
    secrets = [Problem("secret", file=note.path) for note in snapshot.notes if note.secrets]
    values["settings"] = {
        **snapshot.config.model_dump(include={"capture", "triggers", "prompt_budget", "repeat_core"}),
        "core_leaves": snapshot.tree.core,
        "unreadable": sorted(snapshot.live.names() - {note.name.lower() for note in snapshot.notes}),
        "problems": [templates.explain(p) for p in (snapshot.problems() + templates.problems)[:MOST_PROBLEMS]],
        "secrets": [templates.explain(problem) for problem in secrets[:MOST_PROBLEMS]],
        "expiring": start.expiring,
        "upkeep_due": _upkeep_due(start),
    }
    return values | compile_triggers(start.notes)


def _upkeep_due(start: StartText) -> bool:
    snapshot = start.snapshot
    if start.plan.expired or start.plan.evicted:
        return True
    if not snapshot.notes and not any(section.type for section in snapshot.index().sections):
        return False  # The folder may be another tool's, and no note calls for our sections in its index.
    return snapshot.hooks_may_write_index and str(start.index) != unix_lines(snapshot.index_text)
