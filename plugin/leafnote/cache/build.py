"""Bring the cache up to date with the files."""

import time
from collections.abc import Callable
from contextlib import suppress

from leafnote.cache.cache import Cache
from leafnote.cache.entries import Entries, leaf_entry
from leafnote.cache.records import NOTE, RULE, CommandTrigger, PathTrigger, Summary
from leafnote.cache.signature import Signature
from leafnote.cache.start_index import start_index
from leafnote.cache.writer import CacheWriter, Compiled, Texts, contents_of
from leafnote.memory import expiry, rivals
from leafnote.memory.contents import Contents
from leafnote.memory.index import Index
from leafnote.memory.layer import Layer, read_files
from leafnote.memory.note import Note
from leafnote.memory.places import INDEX, MEMORY
from leafnote.memory.triggers import PathPattern, command_pattern, path_pattern
from leafnote.problem import Problem
from leafnote.system.disk import relative
from leafnote.system.files import unix_lines
from leafnote.text.plain import some_names
from leafnote.text.slots import SLOT, fill
from leafnote.text.terms import is_han, is_japanese

FILES_PER_BATCH = 1000  # Work is committed in batches, so that a hook that is cut short keeps its progress.


def read_changed(cache: Cache, signature: Signature) -> tuple[Contents, Signature]:
    """Read the files that changed, and keep them in the cache. The signature is new if there are other places now."""
    project, writer, memory = cache.project, CacheWriter(cache), contents_of(cache)
    if project.found is None or project.found.setting != memory.config.rule_files:
        project.search(memory.config.rule_files)
        signature = Signature(project)
    memory.parsed.taken = signature.stamps
    for place in project.sources:
        files, stamps = memory.parsed.files(place), signature.stamps.get(place.id, {})
        changed = [file for file, stamp in stamps.items() if file not in files or files[file].stamp != stamp]
        for start in range(0, len(changed), FILES_PER_BATCH):
            read, _ = read_files(place, {file: stamps[file] for file in changed[start:][:FILES_PER_BATCH]}, files)
            with writer.transaction():
                writer.mark_unfinished()
                writer.put_files(place.id, read)
            files |= read
    with writer.transaction():
        writer.keep_sources([place.id for place in project.sources])
        for place in project.sources:
            writer.drop_files(place.id, memory.parsed.files(place).keys() - signature.stamps.get(place.id, {}).keys())
    return memory, signature


def hook_texts(cache: Cache, signature: Signature, memory: Contents) -> tuple[Texts, list[Problem]]:
    """The hooks' wording and the capture phrases. Rendering them takes longer than an edited note, so they are kept."""
    source = f"{memory.config.language} {signature.texts}"
    if cache.value("texts_source") == source:
        return Texts(source, cache.wording(), cache.phrases(), is_new=False), []
    wording, phrases, problems = memory.templates.hook_wording(), memory.phrases, memory.templates.problems
    # A faulty template is tried again by each build, so that its problem is told until it is mended.
    return Texts("" if problems else source, wording, phrases, is_new=True), list(problems)


def _explained(memory: Contents, problems: list[Problem]) -> list[str]:
    """The hook fills in the command, since the PATH of the process that compiles may not be its own."""
    return [memory.templates.explain(one, leafnote=f"{SLOT}leafnote{SLOT}") for one in problems[:MOST_PROBLEMS]]


def command_triggers(memory: Contents) -> list[CommandTrigger]:
    found = []
    for note in memory.in_force:
        for written in note.commands:
            with suppress(Problem):
                found.append(CommandTrigger(note.id, command_pattern(written)))
    return found


def path_triggers(memory: Contents) -> list[PathTrigger]:
    top = memory.project.top
    found = [PathTrigger(NOTE, [note.id], _patterns(note, top)) for note in memory.in_force if note.paths]
    by_file: dict[str, PathTrigger] = {}
    for section in (section for section in memory.sections if section.paths):
        if section.file not in by_file:
            by_file[section.file] = PathTrigger(RULE, [], _patterns(section, top))
        by_file[section.file].names.append(section.id)
    return [*found, *by_file.values()]


def _patterns(note: Note, top: str) -> list[PathPattern]:
    found, folder = [], note.governs or relative(note.place.base, top)
    for written in note.paths:
        with suppress(Problem):
            found.append(path_pattern(written, folder))
    return found


NOTES_FOR_LANGUAGE = 200
MOST_PROBLEMS = 50  # That the hooks tell of. `doctor` lists them all.


def build(
    cache: Cache, signature: Signature, seconds: float | None, progress: Callable[[int, int], None] | None
) -> None:
    """Compile what changed. Search terms stop after `seconds`, and the next build goes on with them."""
    started, writer = time.monotonic(), CacheWriter(cache)
    writer.create()
    memory, signature = read_changed(cache, signature)
    texts, faults = hook_texts(cache, signature, memory)
    compiled, entries = derive(cache, signature, memory, texts, faults), Entries(memory)
    index, total = cache.terms, 0
    while True:
        # Each batch is whole in itself, since a parallel build may have written in between.
        with writer.transaction(), index.batch():
            writer.put_language(memory.config.other_language)
            entries.store(writer, index)
            left = len(writer.without_terms()) if seconds == 0 else entries.add_terms(writer, index)
            if texts.is_new:
                writer.put_texts(texts)
            writer.put_compiled(compiled, has_all_terms=not left)
        total = max(total, left)
        if progress and total:
            progress(total - left, total)
        if not left or (seconds is not None and time.monotonic() - started > seconds):
            break


def derive(cache: Cache, signature: Signature, memory: Contents, texts: Texts, faults: list[Problem]) -> Compiled:
    def say(key: str, /, **values: object) -> str:
        return fill(texts.wording[key], values)

    routed, evicted = memory.in_force + memory.evicted, {note.id for note in memory.evicted}
    comparisons = rivals.compare(routed, CacheWriter(cache).comparisons(), texts.phrases)
    contradicted = rivals.contradicted(memory.in_force, comparisons)
    synced = {layer.place.id: layer.index() for layer in memory.at_start}
    for layer in memory.at_start:
        synced[layer.place.id].sync(memory.due[layer.place.id].staying, layer.config.cap)
    config, main = memory.config, memory.project.main
    secrets = [Problem("secret", file=note.path) for note in memory.notes if note.secrets]
    used = {path for note in memory.core_notes for path in memory.leaves_of(note)}
    sent = {one.place.id: [n for n in memory.in_force if n.place.id == one.place.id] for one in memory.layers}
    soon = [(one, note) for one in memory.at_start for note in expiry.expiring(one, sent[one.place.id])]
    summary = Summary(
        capture=config.capture,
        has_reader=config.reader != "off",
        triggers=config.triggers,
        start_budget=config.start_budget,
        prompt_budget=config.prompt_budget,
        protocol=_protocol(memory, texts),
        language_name=config.language_name,
        index_file=main.named(INDEX) if main.policy.shared else "",
        over_cap={
            key if one.place.shown == MEMORY else f"{one.place.layer} {key}": [count, one.config.cap(key)]
            for one in memory.at_start
            for key, count in memory.due[one.place.id].over_cap.items()
        },
        ageing={
            note.id: one.use_name(note) for one in memory.layers for note in expiry.ageing(one, sent[one.place.id])
        },
        repeat_core=config.repeat_core,
        # A starter leaf is named only if it has notes.
        core_leaves=[p for p in memory.core_leaves if p in used or leaf_entry(*memory.leaves[p], True).text],
        core_notes=[note.id for note in memory.core_notes],
        has_rules=bool(memory.sections),
        contradicted=contradicted,
        contradicted_evicted={a: b for a, b in rivals.contradicted(routed, comparisons).items() if a in evicted},
        unreadable=sorted(name for one in memory.layers for name in one.live.unreadable_names()),
        problems=_explained(memory, memory.problems() + faults),
        secrets=_explained(memory, secrets),
        expiring=some_names([f"{n.name} ({one.last_day(n)})" for one, n in soon if not _renews_itself(memory, one, n)]),
        untidy=[one.place.id for one in memory.at_start if _is_untidy(memory, one, synced[one.place.id])],
    )
    return Compiled(
        signature.whole,
        signature.layout,
        cache.project.found,
        {layer.place.id: layer.config_file for layer in memory.layers},
        comparisons,
        summary,
        start_index(memory, synced, say, contradicted),
        command_triggers(memory),
        path_triggers(memory),
    )


def _renews_itself(memory: Contents, layer: Layer, note: Note) -> bool:
    return layer.is_renewable(note) and note in memory.core_notes


def _protocol(memory: Contents, texts: Texts) -> list[str]:
    if not memory.project.has_memory:
        return ["recall_only"]
    said = [texts.wording["undated"], *(note.description for note in memory.in_force[:NOTES_FOR_LANGUAGE])]
    uses_chinese = any(any(map(is_han, text)) and not is_japanese(text) for text in said if not text.isascii())
    cues = ["other_language"] if memory.config.other_language else ["chinese_cues"] * uses_chinese
    return ["protocol", *cues, *["stub"] * (memory.main.tree.origin == "stub")]


def _is_untidy(memory: Contents, layer: Layer, synced: Index) -> bool:
    due = memory.due[layer.place.id]
    if due.expired or due.evicted or expiry.used(layer):
        return True
    if not layer.notes and not any(section.type for section in layer.index().sections):
        return False  # The folder may be another tool's, and no note calls for our sections in its index.
    return layer.hooks_may_write_index and str(synced) != unix_lines(layer.index_text)
