"""Keep the cache's notes, sections and leaves in step with the files, one at a time."""

import os
import time
from functools import cache

from leafnote.cache.records import EVICTED, LEAF, NOTE, RULE, Entry
from leafnote.cache.terms import TermIndex
from leafnote.cache.writer import DOCUMENT_KINDS, CacheWriter, Key
from leafnote.compiler import postings
from leafnote.compiler.documents import citations, fingerprint, note_entry, put_note
from leafnote.disk import bundled, scan
from leafnote.files import read_text
from leafnote.formats.note import HEADING_JOINT
from leafnote.formats.tree import Leaf, Tree
from leafnote.store.stack import Stack
from leafnote.text.plain import digest, one_line

SECONDS_PER_BATCH = 1.0  # Work is committed in batches, so that a hook that is cut short keeps its progress.


def leaf_entry(tree: Tree, leaf: Leaf, is_empty: bool = False) -> Entry:
    """A label that came with leafnote is a list of general words. It is not worth a model's reading."""
    text = "" if is_bundled(leaf) or (leaf.starter and is_empty) else leaf.label
    return Entry(LEAF, tree.shown, leaf.path, "", f"{tree.shown}/{leaf.file}", digest(leaf.label), "", "", text)


def is_bundled(leaf: Leaf) -> bool:
    return one_line(leaf.label) in _starter_labels()


@cache
def _starter_labels() -> set[str]:
    root = bundled("templates")
    folders = (
        os.path.join(root, language, ".agent", "memory", "v3", "data", "leaves") for language in os.listdir(root)
    )
    paths = (os.path.join(folder, file) for folder in folders for file in scan(folder, depth=3))
    return {one_line(read_text(os.path.realpath(path)).split("---", 2)[2]) for path in paths}


class Entries:
    """Those that the cache should hold, by kind and name."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.notes = {(NOTE, note.ref): note for note in stack.in_force}
        assignments = {snapshot.folder.id: snapshot.tree.assignments for snapshot in stack.snapshots}
        self.assignments = {
            ref: assignments[note.place.source].get(note.name, []) for (_, ref), note in self.notes.items()
        }
        self.notes |= {(RULE, section.ref): section for section in stack.sections}
        self.notes |= {(EVICTED, note.ref): note for note in stack.evicted}
        used = set().union(*self.assignments.values())
        self.leaves = {(LEAF, path): leaf_entry(*pair, path not in used) for path, pair in stack.leaves.items()}
        self.fingerprints = {key: fingerprint(note) for key, note in self.notes.items()}
        self.fingerprints |= {key: f"{leaf.path} {leaf.version} {bool(leaf.text)}" for key, leaf in self.leaves.items()}

    def store(self, writer: CacheWriter, index: TermIndex) -> None:
        """Bring the entries up to date. Their search terms follow in `add_terms`."""
        stored = writer.fingerprints()
        for key in stored.keys() - self.fingerprints.keys():
            writer.drop_entry(key)
        for key, mark in self.fingerprints.items():
            if stored.get(key) == mark:
                continue
            if note := self.notes.get(key):
                writer.put_entry(note_entry(note, key[0]), mark, citations(note, self.stack.project.top))
            else:
                writer.put_entry(self.leaves[key], mark)
        index.assign(self.assignments)

    def add_terms(self, writer: CacheWriter, index: TermIndex) -> int:
        """Compile search terms for one batch's time. Returns how many entries are left."""
        until, waiting = time.monotonic() + SECONDS_PER_BATCH, writer.without_terms()
        for done, key in enumerate(waiting):
            if time.monotonic() > until:
                return len(waiting) - done
            self._put_terms(index, key)
            writer.mark_has_terms(key)
        return 0

    def _put_terms(self, index: TermIndex, key: Key) -> None:
        kind, name = key
        if kind == LEAF:
            if is_bundled(leaf := self.stack.leaves[name][1]):  # On real prompts it added noise, and no recall.
                index.drop(DOCUMENT_KINDS[LEAF], name)
            else:
                postings.put_leaf(index, name, leaf.label)
        elif kind == RULE:
            own_heading = self.notes[key].description.rpartition(HEADING_JOINT)[2]
            postings.put_section(index, name, own_heading, self.notes[key].body)
        else:
            put_note(index, self.notes[key], DOCUMENT_KINDS[kind])
