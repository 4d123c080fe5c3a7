"""Properties that hold for any text, and for any sequence of commands."""

import json

import yaml
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from leafnote.memory.layer import Layer
from leafnote.memory.new_note import NewNote, clean
from leafnote.memory.places import TYPES
from leafnote.memory.schema import Frontmatter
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
def test_any_fields_are_valid_by_the_schema_and_read_back_alike_by_plain_yaml(plain, text, description, name, items):
    for path in plain.notes():
        path.unlink()
    plain.open().add(NewNote(text, name=name, description=description, tags=items, cues=items))
    [path], [note] = plain.notes(), Layer(plain.project).notes
    written = scratch.read(path)
    fields = Frontmatter.model_validate(yaml.safe_load(written.split("\n---\n")[0]), strict=True)
    assert (note.name, note.description, note.tags) == (fields.name, fields.description, fields.tags)
    assert note.cues == (fields.metadata.cues if fields.metadata else []) and note.body == without_blank_margins(text)
    assert utf16_units(written.split("\n")[2].removeprefix("description: ")) <= 200


def words(*parts):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts))


names, paths = st.sampled_from(["a", "b", "a-2"]), st.sampled_from(["x/one", "x/two", "y"])
types = st.sampled_from(TYPES[:3])
commands = st.one_of(
    words("add", "--layer", "team", "--name", names, "--type", types, "--replace", names),
    words("add", "--layer", "team", "--name", names, "--type", types),
    words(st.sampled_from(["archive", "restore", "forget"]), names),
    words("promote", names, "--type", types),
    words("leaf", "add", paths, "Label.", st.sampled_from(["--core", "--json"])),
    words("leaf", "move", paths, paths),
    words("leaf", "remove", paths),
    words("leaf", "core", paths, st.sampled_from(["--on", "--off"])),
    words("assign", names, paths, paths, st.sampled_from(["--add", "--json"])),
)


@settings(shared_folder, max_examples=10)
@given(sequence=st.lists(commands, min_size=8, max_size=16))
def test_any_sequence_keeps_the_invariants_and_loses_no_note(bare, sequence):
    for path in list(bare.memory.rglob("*.md")):
        path.unlink()
    bare.tree({"x/one": "One.", "x/two": "Two."}, {"a": ["x/one"], "b": ["x/one", "x/two"]}, core=["x/one"])
    bare.configure(caps=dict.fromkeys(TYPES, 2))
    for name in "abc":
        bare.note(name, name, "feedback")
    bare.cli("archive", "c")
    kept = set("abc")
    for number, (command, *arguments) in enumerate(sequence):
        text = [f"Note {number}"] if command == "add" else []
        shown = bare.cli("show", arguments[0], "--json", check=False) if command == "forget" else None
        code = bare.cli(command, *text, *arguments, check=False).code
        assert code in (0, 1)
        if code == 0:
            kept = (kept | set(text)) - ({json.loads(shown.out)["body"]} if shown else set())
        layer = Layer(bare.project)
        assert sorted(note.body for note in layer.notes + layer.archive.notes) == sorted(kept)
        assert layer.problems() == [] and sorted(layer.index().files()) == sorted(n.file for n in layer.notes)
        assert all(sum(note.type == note_type for note in layer.notes) <= 2 for note_type in TYPES)
        assert all(scratch.frontmatter(path)["name"] == path.stem for path in bare.notes())
