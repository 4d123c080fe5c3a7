"""Have the reader propose leaves that fit the notes."""

import os
from contextlib import suppress

from pydantic import BaseModel, Field

from leafnote.capture import asking
from leafnote.capture.answer import TEXT, TEXTS, list_of, strict, valid
from leafnote.memory.document import first_marker
from leafnote.memory.memory import Memory
from leafnote.memory.new_note import clean
from leafnote.memory.state import last_firings
from leafnote.memory.tree import leaf_path
from leafnote.memory.tree_writer import LEAF_PATH
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import digest, make_own_folder
from leafnote.text.plain import clip
from leafnote.text.secrets import redact

SCHEMA = strict(leaves=list_of(path=TEXT, label=TEXT, notes=TEXTS))
MOST_NOTES, MOST_LEAVES, LONGEST_TEXT = 200, 20, 240


class Grown(BaseModel):
    """A leaf that exists keeps its label."""

    path: str = Field(max_length=100)
    label: str = Field("", max_length=2000)
    notes: list[str]


def propose_leaves(memory: Memory) -> list[Grown]:
    """The answer is kept while the notes stay the same, so that `--yes` applies what was shown."""
    if memory.config.reader == "off":
        raise Problem("no_reader")
    notes, tree = {note.id: note for note in memory.without_leaf()[:MOST_NOTES]}, memory.main.tree
    leaves = {path: leaf for path, leaf in tree.leaves.items() if path not in tree.core and tree.origin != "stub"}
    request = {
        "instructions": memory.templates("reader.grow"),
        "schema": SCHEMA,
        "leaves": [{"path": path, "label": clip(leaf.label, LONGEST_TEXT)} for path, leaf in leaves.items()],
        "notes": [{"name": name, "text": clip(redact(note.text), LONGEST_TEXT)} for name, note in notes.items()],
    }
    kept = os.path.join(make_own_folder(memory.project.cache_folder), f"leaves-{digest(asking.as_text(request))}")
    if notes and not (output := files.read_optional(kept)):
        firings = last_firings(memory.project)
        with asking.only_reader(asking.DEADLINE_SECONDS):
            output = asking.ask(memory, request, max(firings, key=firings.__getitem__, default="claude").split()[0], "")
    grown: dict[str, Grown] = {}
    for one in valid(Grown, asking.answer_in(output, "leaves").get("leaves"))[:MOST_LEAVES] if notes else ():
        with suppress(Problem):
            one.path, one.notes = leaf_path(clean(one.path)), [name for name in one.notes if name in notes]
            one.label = "" if one.path in leaves else clean(one.label).strip()
            is_free = one.path.lower() not in map(str.lower, (*tree.core, *leaves, *grown))
            is_valid = LEAF_PATH.fullmatch(one.path) and one.label and not first_marker(one.label)
            if one.notes and (one.path in leaves or (is_free and is_valid)):
                grown.setdefault(one.path, one)
    if grown:
        files.write_text(kept, output)
    return list(grown.values())


def apply_leaves(memory: Memory, grown: list[Grown]) -> None:
    with memory.changing_tree() as writer:
        for one in grown:
            if one.path not in writer.tree.leaves:
                writer.add(one.path, one.label, in_core=False)
    for name in dict.fromkeys(name for one in grown for name in one.notes):
        memory.assign(name, [one.path for one in grown if name in one.notes], adding=True)
