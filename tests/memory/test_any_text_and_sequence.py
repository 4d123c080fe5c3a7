"""Properties that hold for any text, and for any sequence of commands."""

import json
from contextlib import suppress

import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from leafnote.commands.notes import add
from leafnote.memory import memory
from leafnote.memory.document import read_document
from leafnote.memory.layer import Layer
from leafnote.memory.new_note import NewNote, body, clean, frontmatter
from leafnote.memory.note import read_note
from leafnote.memory.places import TYPES
from leafnote.memory.schema import faulty_fields
from leafnote.problem import Problem
from leafnote.system.files import unix_lines
from leafnote.text.plain import utf16_units
from support import scratch

PIECES = [
    *"\n\r\t #:'\"\\-[]{}&*|>%`,，：\u2028\u0085\ufeff",
    "---\n",
    "null",
    "type: user\n",
    "<!--",
    "-->",
    "&a ",
    "*a",
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=30).map("".join)
shared_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


def without_blank_margins(text):
    lines = unix_lines(clean(text)).rstrip().split("\n")
    while not lines[0].strip():
        del lines[0]
    return "\n".join(lines)


@settings(shared_folder, max_examples=15)
@given(text=texts.map("{}x".format))
@example(text="---\ntype: feedback\n---\n    indented")
def test_any_text_survives_add_then_show(bare, text):
    bare.memory.mkdir(parents=True, exist_ok=True)
    name = json.loads(bare.cli("add", "-", "--json", stdin=text).out)["name"]
    assert bare.json("show", name)["body"] == without_blank_margins(text)
    assert bare.index().count(f"(feedback/{name}.md)") == 1


@settings(shared_folder, max_examples=100)
@given(text=texts.map("{}x".format), description=texts, name=texts, items=st.lists(texts, max_size=2))
def test_any_fields_are_read_back_alike_by_us_and_by_plain_yaml(bare, text, description, name, items):
    request = NewNote(text, name=name, description=description, tags=items, cues=items)
    fields = frontmatter(Layer(bare.project), request)
    written = fields.with_body(body(request))
    note = read_note(bare.project.main.place, f"feedback/{fields.name}.md", read_document(written))
    assert (note.description, note.tags, note.body) == (fields.description, fields.tags, without_blank_margins(text))
    assert note.cues == (fields.metadata.cues if fields.metadata else [])
    plain = yaml.safe_load(written.split("\n---\n")[0])
    assert plain == fields.model_dump(exclude_none=True) and not faulty_fields(plain)
    assert utf16_units(written.split("\n")[2].removeprefix("description: ")) <= 200


names, paths = st.sampled_from(["a", "b", "a-2"]), st.sampled_from(["x/one", "x/two", "y"])
types = st.sampled_from(TYPES[:3])
commands = st.one_of(
    st.tuples(st.just("add"), names, types, names | st.just("")),
    st.tuples(st.just("add"), names, types, st.just("")),
    st.tuples(st.sampled_from([memory.archive, memory.restore, memory.forget]), names),
    st.tuples(st.just(memory.promote), names, types),
    st.tuples(st.just(memory.add_leaf), paths, st.just("Label."), st.booleans()),
    st.tuples(st.just(memory.move_leaf), paths, paths),
    st.tuples(st.just(memory.remove_leaf), paths),
    st.tuples(st.just(memory.set_core), paths, st.booleans()),
    st.tuples(st.just(memory.assign), names, st.lists(paths, max_size=2), st.booleans()),
)


@settings(shared_folder, max_examples=20)
@given(sequence=st.lists(commands, min_size=8, max_size=16))
def test_any_sequence_keeps_the_invariants_and_loses_no_note(bare, sequence):
    for path in list(bare.memory.rglob("*.md")):
        path.unlink()
    bare.tree({"x/one": "One.", "x/two": "Two."}, {"a": ["x/one"], "b": ["x/one", "x/two"]}, core=["x/one"])
    bare.configure(caps=dict.fromkeys(TYPES, 2))
    for name in "abc":
        bare.note(name, name, "feedback")
    memory.archive(bare.project, "c")
    kept = set("abc")
    for number, (command, *arguments) in enumerate(sequence):
        with suppress(Problem):
            if command == "add":
                name, note_type, replace = arguments
                kept.add(add(bare.project, NewNote(f"Note {number}", note_type, name, replace=replace)).note.body)
            elif command is memory.forget:
                kept.remove(command(bare.project, *arguments).note.body)
            else:
                command(bare.project, *arguments)
        snapshot = Layer(bare.project)
        assert sorted(note.body for note in snapshot.notes + snapshot.archive.notes) == sorted(kept)
        assert snapshot.problems() == [] and sorted(snapshot.index().files()) == sorted(n.file for n in snapshot.notes)
        assert all(sum(note.type == note_type for note in snapshot.notes) <= 2 for note_type in TYPES)
        assert all(scratch.frontmatter(path)["name"] == path.stem for path in bare.notes())
