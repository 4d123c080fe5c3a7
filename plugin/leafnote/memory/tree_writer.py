"""Change the topic tree. The steps of each change are ordered so that no assigned leaf is ever without its file."""

import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from leafnote.memory.document import change_fields, read_document, write_document
from leafnote.memory.tree import ASSIGNMENTS, CORE, Assignments, Leaf, Tree, core_key, leaf_path
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.data import read_object

LEAF_PATH = re.compile(r"\w[\w.-]{0,63}(?:/\w[\w.-]{0,63}){0,99}")  # No deeper than the leaves are listed.


def dump_assignments(assignments: Assignments) -> str:
    """Sorted, one slug a line, which keeps diffs and merges small."""
    rows = [json.dumps({slug: sorted(paths)}, ensure_ascii=False)[1:-1] for slug, paths in sorted(assignments.items())]
    return "{\n  " + ",\n  ".join(rows) + "\n}\n" if rows else "{}\n"


class TreeWriter:
    """Changes `tree` and its files together. The caller holds the lock."""

    def __init__(self, tree: Tree) -> None:
        if tree.origin == "stub":
            raise ValueError("the bundled tree is read-only")
        self.tree = tree

    def assign(self, changes: Assignments) -> None:
        """Give each slug exactly these leaves. With none, the slug is removed."""
        self._require(ASSIGNMENTS)
        assignments = dict(self.tree.assignments)
        for slug, paths in changes.items():
            assignments.pop(slug, None)
            if paths:
                assignments[slug] = sorted(set(paths))
        if assignments != self.tree.assignments or self.tree.conflicted:
            self._write(ASSIGNMENTS, dump_assignments(assignments))
            self.tree.assignments, self.tree.conflicted = assignments, False

    def add(self, path: str, label: str, in_core: bool) -> Leaf:
        path = self._free_path(path)
        if in_core:
            self._require(CORE)
        if not label.strip():
            raise Problem("empty_label")
        leaf = Leaf(path, files.unix_lines(label).strip(), in_core, f"leaves/{path}.md", path, starter=False)
        self._write_leaf(leaf, write_document({"path": path, "in_core": in_core}, leaf.label))
        if in_core:
            self.write_core([*self.tree.always_on, path])
        return leaf

    def move(self, old: Leaf, path: str) -> Leaf:
        self._require(ASSIGNMENTS, CORE)
        path = self._free_path(path)
        in_core = old.path in self.tree.core
        new = Leaf(path, old.label, in_core, f"leaves/{path}.md", path, old.starter)
        self._write_leaf(new, self._changed(old, {"path": path, "in_core": in_core}))
        self._retire(old, heir=new.path)
        return new

    def remove(self, leaf: Leaf) -> None:
        self._retire(leaf, heir=None)

    def set_core(self, leaf: Leaf, in_core: bool) -> None:
        self._require(CORE)
        self.change(leaf, {"in_core": in_core})
        leaf.in_core = in_core
        others = [path for path in self.tree.always_on if path != leaf.path]
        self.write_core([*others, leaf.path] if in_core else others)

    def mend_core(self, not_core: Collection[str] = ()) -> None:
        """Where a leaf and the list disagree, the leaf is core unless it is among `not_core`."""
        for leaf in self.tree.leaves.values():
            if leaf.in_core != (leaf.path in self.tree.always_on):
                self.set_core(leaf, leaf.path not in not_core)

    def change(self, leaf: Leaf, fields: Mapping[str, object]) -> None:
        self._write_leaf(leaf, self._changed(leaf, fields))

    def write_core(self, paths: list[str]) -> None:
        self._require(CORE)
        if set(paths) != set(self.tree.always_on):
            data = read_object(self._read(CORE))
            data.pop(core_key(data), None)
            self._write(CORE, json.dumps({"alwaysOn": sorted(set(paths)), **data}, indent=2, ensure_ascii=False) + "\n")
            self.tree.always_on = paths

    def redirect(self, old: str, new: str | None) -> None:
        """Hand the notes of the path `old`, and its place in the core, to the leaf `new` or to none."""

        def redirected(paths: list[str]) -> list[str]:
            return [path for path in paths if path != old] + ([new] if new else [])

        self._require(ASSIGNMENTS, CORE)
        self.assign({slug: redirected(paths) for slug, paths in self.tree.assignments.items() if old in paths})
        if old in self.tree.always_on or old in self.tree.core:
            self.write_core(redirected(self.tree.always_on))

    def _retire(self, leaf: Leaf, heir: str | None) -> None:
        self.redirect(leaf.path, heir)
        with files.about(f"{self.tree.shown}/{leaf.file}"):
            files.delete(self._path(leaf.file))
        del self.tree.leaves[leaf.path]
        with suppress(OSError):  # Only an emptied folder goes.
            os.rmdir(os.path.dirname(self._path(leaf.file)))

    def _free_path(self, path: str) -> str:
        path = leaf_path(path)
        if not LEAF_PATH.fullmatch(path) or leaf_path(path) != path:
            raise Problem("bad_leaf_path", leaf=path)
        if self.tree.has_file(path) or path.lower() in map(str.lower, self.tree.leaves):
            raise Problem("leaf_exists", leaf=path)
        return path

    def _require(self, *names: str) -> None:
        """A file that could not be read is never rewritten."""
        for name in names:
            if name in self.tree.unreadable:
                raise self.tree.unreadable[name]

    def _path(self, file: str) -> str:
        return os.path.join(self.tree.folder, *file.split("/"))

    def _read(self, file: str) -> str:
        with files.about(f"{self.tree.shown}/{file}"):
            return files.read_optional(self._path(file))

    def _changed(self, leaf: Leaf, fields: Mapping[str, object]) -> str:
        with files.about(f"{self.tree.shown}/{leaf.file}"):
            return change_fields(self._read(leaf.file), fields)

    def _write(self, file: str, text: str) -> None:
        with files.about(f"{self.tree.shown}/{file}"):
            files.update_text(self._path(file), text)

    def _write_leaf(self, leaf: Leaf, text: str) -> None:
        with files.about(f"{self.tree.shown}/{leaf.file}"):
            files.check_note_size(text)
            read_document(text)
            files.write_text(self._path(leaf.file), text)
        self.tree.leaves[leaf.path] = leaf
