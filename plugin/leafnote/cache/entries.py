"""What the cache holds of one note: its entry, the files that it cites, and its search terms."""

import os
import time
from functools import cache

from leafnote.cache import postings, terms
from leafnote.cache.records import EVICTED, LEAF, NOTE, RULE, Citation, Entry
from leafnote.cache.terms import TermIndex
from leafnote.cache.writer import DOCUMENT_KINDS, CacheWriter, Key
from leafnote.memory.contents import Contents
from leafnote.memory.note import DESCRIPTION_LIMIT, HEADING_JOINT, Note
from leafnote.memory.tree import Leaf, Tree
from leafnote.system.disk import bundled, digest, relative, scan
from leafnote.system.files import read_text
from leafnote.text.plain import clip, one_line


def fingerprint(note: Note) -> str:
    """Changes whenever any of them must be compiled again."""
    return f"{note.place.id} {note.fingerprint}"


def note_entry(note: Note, kind: str = NOTE) -> Entry:
    day = note.created.isoformat() if note.created else ""
    description = clip(note.description, DESCRIPTION_LIMIT)
    version, cues = digest(note.text), "\n".join(note.cues)
    return Entry(kind, note.place.id, note.id, note.layer, note.path, version, day, description, note.text, cues)


def citations(note: Note, top: str) -> list[Citation]:
    """A personal note is read in every project, so the files that it names are none of this one's."""
    if not note.cited or note.place.policy.everywhere:
        return []
    folder = os.path.join(relative(note.place.base, top), "").replace(os.sep, "/")
    return [Citation(written, written if written.startswith(folder) else folder + written) for written in note.cited]


def put_note(index: TermIndex, note: Note, kind: int = terms.NOTE) -> None:
    postings.put_note(index, note.id, note.description, note.tags, note.cues, note.body, kind)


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

    def __init__(self, memory: Contents) -> None:
        self.memory = memory
        self.notes = {(NOTE, note.id): note for note in memory.in_force}
        assignments = {layer.place.id: layer.tree.assignments for layer in memory.layers}
        self.assignments = {ref: assignments[note.place.id].get(note.name, []) for (_, ref), note in self.notes.items()}
        self.notes |= {(RULE, section.id): section for section in memory.sections}
        self.notes |= {(EVICTED, note.id): note for note in memory.evicted}
        used = set().union(*self.assignments.values())
        self.leaves = {(LEAF, path): leaf_entry(*pair, path not in used) for path, pair in memory.leaves.items()}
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
                writer.put_entry(note_entry(note, key[0]), mark, citations(note, self.memory.project.top))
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
            if is_bundled(leaf := self.memory.leaves[name][1]):  # On real prompts it added noise, and no recall.
                index.drop(DOCUMENT_KINDS[LEAF], name)
            else:
                postings.put_leaf(index, name, leaf.label)
        elif kind == RULE:
            own_heading = self.notes[key].description.rpartition(HEADING_JOINT)[2]
            postings.put_section(index, name, own_heading, self.notes[key].body)
        else:
            put_note(index, self.notes[key], DOCUMENT_KINDS[kind])
