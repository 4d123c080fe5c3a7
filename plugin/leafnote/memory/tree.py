"""Read the topic tree, and check its invariants."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from leafnote.memory.document import first_marker, read_document, sides
from leafnote.memory.fields import as_flag, as_list, as_text
from leafnote.memory.note import flat_fields
from leafnote.problem import Problem
from leafnote.system.disk import is_direct, scan
from leafnote.system.files import NOTE_LIMIT, about, read_optional, read_text, unix_lines
from leafnote.text.data import Value, read_object
from leafnote.text.plain import without_surrogates
from leafnote.text.secrets import redact

ASSIGNMENTS, CORE = "assignments.json", "core.json"

Assignments = dict[str, list[str]]


@dataclass
class Leaf:
    path: str
    label: str
    in_core: bool
    file: str  # From the tree's folder.
    stated_path: str
    starter: bool  # A general label from `init`, not worth injecting while the leaf is empty.


@dataclass
class Tree:
    origin: str  # workspace, project, memory, stub or none; `borrowed` for the leaves of another folder.
    folder: str
    shown: str  # The folder, as messages give it.
    leaves: dict[str, Leaf] = field(default_factory=dict)
    assignments: Assignments = field(default_factory=dict)
    always_on: list[str] = field(default_factory=list)
    unreadable: dict[str, Problem] = field(default_factory=dict)  # By file, from the tree's folder.
    conflicted: bool = False

    @property
    def core(self) -> list[str]:
        """The core leaves. Where the files disagree, either one is enough."""
        always_on = set(self.always_on)
        return [path for path, leaf in self.leaves.items() if leaf.in_core or path in always_on]

    def find(self, path: str) -> Leaf:
        path = leaf_path(path)
        if problem := self.unreadable.get(f"leaves/{path}.md"):
            raise problem
        if path not in self.leaves:
            from difflib import get_close_matches  # A hook never needs it.

            raise Problem("no_such_leaf", leaf=path, close=", ".join(get_close_matches(path, self.leaves, cutoff=0.5)))
        return self.leaves[path]

    def leaves_of(self, name: str) -> list[str]:
        return [path for path in self.assignments.get(name, ()) if path in self.leaves]

    def core_names(self) -> set[str]:
        core = set(self.core)
        return {slug for slug, paths in self.assignments.items() if not core.isdisjoint(paths)}

    def has_file(self, path: str) -> bool:
        return path in self.leaves or f"leaves/{path}.md" in self.unreadable or "leaves" in self.unreadable

    def respell_names(self, names: Collection[str]) -> None:
        """Let a slug in another letter case stand for its note."""
        if strays := self.assignments.keys() - names:
            spelled = {name.lower(): name for name in names}
            for slug in sorted(strays):
                if name := spelled.get(slug.lower()):
                    paths = [*self.assignments.get(name, ()), *self.assignments.pop(slug)]
                    self.assignments[name] = list(dict.fromkeys(paths))

    def problems(self) -> list[Problem]:
        return [*self.unreadable.values(), *self._broken_invariants()]

    def _broken_invariants(self) -> Iterator[Problem]:
        if self.conflicted:
            yield Problem("mergeable_conflict", file=f"{self.shown}/{ASSIGNMENTS}")
        if self.origin == "borrowed":
            return  # The user's own notes may name the leaves of other branches and projects.
        assigned = {path for paths in self.assignments.values() for path in paths}
        for file, paths in ((ASSIGNMENTS, sorted(assigned)), (CORE, self.always_on)):
            yield from (
                Problem("no_leaf_file", file=f"{self.shown}/{file}", leaf=path)
                for path in paths
                if not self.has_file(path)
            )
        for path, leaf in self.leaves.items():
            file = f"{self.shown}/{leaf.file}"
            if leaf.stated_path != path:
                yield Problem("leaf_moved", file=file, stated=leaf.stated_path, leaf=path)
            if leaf.in_core != (path in self.always_on) and CORE not in self.unreadable:
                yield Problem("core_disagrees", file=file, leaf=path)


def list_leaves(tree_folder: str) -> list[str]:
    """The leaf files by their path from `leaves/`."""
    folder = os.path.join(tree_folder, "leaves")
    return sorted(scan(folder, depth=100)) if is_direct(folder) else []


def borrow_tree(lender: Tree | None, folder: str, shown: str) -> Tree:
    """The assignments in `folder`, among the leaves of the project's one tree."""
    tree = Tree("borrowed", folder, shown)
    if lender and lender.origin != "stub":
        tree.leaves, tree.always_on = lender.leaves, lender.always_on
    return _read_files(tree, [ASSIGNMENTS])


def read_tree(origin: str, folder: str, shown: str) -> Tree:
    tree = Tree(origin, folder, shown)
    if not is_direct(os.path.join(folder, "leaves")):
        tree.unreadable["leaves"] = Problem("symlink", file=f"{tree.shown}/leaves")
    return _read_files(tree, [*(f"leaves/{name}" for name in list_leaves(folder)), ASSIGNMENTS, CORE])


def _read_files(tree: Tree, files: list[str]) -> Tree:
    for file in files:
        try:
            with about(without_surrogates(f"{tree.shown}/{file}")):
                _read_file(tree, file)
        except Problem as problem:
            tree.unreadable[file] = problem
    _respell_paths(tree)
    return tree


def _respell_paths(tree: Tree) -> None:
    """Let a path in another letter case, or from the tree's folder, stand for its leaf."""
    spelled = {path.lower(): path for path in tree.leaves}

    def respell(path: str) -> str:
        return path if path in tree.leaves else spelled.get(path.lower().lstrip("/").removeprefix("leaves/"), path)

    for paths in (*tree.assignments.values(), tree.always_on):
        paths[:] = dict.fromkeys(map(respell, paths))


def _read_file(tree: Tree, file: str) -> None:
    path = os.path.join(tree.folder, file)
    if file == ASSIGNMENTS:
        text = unix_lines(read_optional(path))
        tree.assignments = read_assignments(text)
        tree.conflicted = bool(first_marker(text))
    elif file == CORE:
        tree.always_on = read_core(read_optional(path))
    elif without_surrogates(file) != file:
        raise Problem("bad_file_name")
    else:
        leaf = read_leaf(file, read_text(path, NOTE_LIMIT))
        tree.leaves[leaf.path] = leaf


def read_leaf(file: str, text: str) -> Leaf:
    document = read_document(text)
    fields = {_bare(key): value for key, value in flat_fields(document).items()}
    location = file[len("leaves/") : -len(".md")]
    stated = leaf_path(as_text(fields.get("path")))
    return Leaf(
        location,
        redact(document.body),
        as_flag("in_core", fields.get("incore")),
        file,
        location if stated.lower().lstrip("/") in ("", location.lower()) else stated,
        as_flag("starter", fields.get("starter")),
    )


def _bare(key: str) -> str:
    """The same for `in_core`, `in-core` and `inCore`."""
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


@lru_cache(maxsize=1024)  # Many notes share each leaf.
def leaf_path(text: str) -> str:
    """`a/b`, also from `leaves\\a\\b.md`."""
    path = without_surrogates(text).strip().replace("\\", "/").removeprefix("./").rstrip("/")
    return path.removeprefix("leaves/")[: -len(".md")] if path.endswith(".md") else path


def read_assignments(text: str) -> Assignments:
    if first_marker(text):
        ours, theirs = sides(text)
        return merge_assignments({}, _read_assignments(ours), _read_assignments(theirs))
    return _read_assignments(text)


def _read_assignments(text: str) -> Assignments:
    assignments: Assignments = {}
    for slug, paths in read_object(text).items():
        assignments.setdefault(slug.strip().removesuffix(".md"), []).extend(_leaf_paths(slug, paths))
    return assignments


def merge_assignments(base: Assignments, ours: Assignments, theirs: Assignments) -> Assignments:
    merged = {}
    for slug in ours | theirs:
        was, left, right = (set(version.get(slug, ())) for version in (base, ours, theirs))
        if leaves := (left & right) | ((left | right) - was):
            merged[slug] = sorted(leaves)
    return merged


def core_key(data: dict[str, Value]) -> str:
    """The key `alwaysOn`, as this file spells it."""
    return next((key for key in data if _bare(key) == "alwayson"), "alwaysOn")


def read_core(text: str) -> list[str]:
    if line := first_marker(text):
        raise Problem("conflict", line=line)
    data = read_object(text)
    return _leaf_paths("alwaysOn", data.get(core_key(data)))


def _leaf_paths(key: str, value: object) -> list[str]:
    if value is None or isinstance(value, str):
        value = as_list(value)
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise Problem("not_leaf_paths", key=key)
    return [path for path in map(leaf_path, value) if path]
