"""A company's template in a layer: what it would change, applying that, and where the layer has drifted from it.

The layer keeps the template as it was last applied, which is the base of the next merge. Paths start from the project's
root, as they do in a template.
"""

import json
import os
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from leafnote.memory import places, three_way
from leafnote.memory.config import Config
from leafnote.memory.config_check import read_config
from leafnote.memory.document import change_fields, read_document
from leafnote.memory.fields import PERMANENT
from leafnote.memory.joining import is_note, without_reader
from leafnote.memory.layer import Layer
from leafnote.memory.note import TEMPLATE, name_and_type, read_note
from leafnote.memory.places import MEMORY, TEMPLATES, MemoryFolder
from leafnote.memory.starter import CONFIG, OWN_TREE, StarterFiles, render
from leafnote.memory.template_source import is_part
from leafnote.memory.three_way import TEXT, keyed
from leafnote.memory.tree import ASSIGNMENTS, CORE
from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.data import read_object
from leafnote.text.languages import BUNDLED, ENGLISH, languages
from leafnote.text.names import tags_for
from leafnote.text.phrases import capture_phrases
from leafnote.text.wording import Templates, files_below

RECORD = "template.json"
LEAVES, LISTS = f"{OWN_TREE}/leaves/", (f"{OWN_TREE}/{ASSIGNMENTS}", f"{OWN_TREE}/{CORE}")
ADDED, UPDATED, ARCHIVED, REMOVED, KEPT = "added", "updated", "archived", "removed", "kept"


@dataclass
class Step:
    action: str
    file: str  # As messages give it.
    keys: list[str] = field(default_factory=list)  # Of a file that is kept: where both sides changed it.


@dataclass
class Update:
    template: dict[str, str]
    steps: list[Step] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)
    dropped: list[str] = field(default_factory=list)


def read_record(place: MemoryFolder) -> tuple[str, dict[str, str]]:
    """The source, and the files as they were last applied."""
    with files.about(place.named(RECORD)):
        record = read_object(files.read_optional(place.path(RECORD)))
    applied = record.get("files")
    texts = {path: "\n".join(map(str, lines)) for path, lines in applied.items()} if isinstance(applied, dict) else {}
    # It may have come with a clone, and must not lead out of the project.
    return str(record.get("source", "")), {path: text for path, text in texts.items() if _is_ours(path)}


def _is_ours(path: str) -> bool:
    in_template = path.removeprefix(f"{MEMORY}/{TEMPLATES}/")
    return path.startswith(".agent/") and is_part(in_template if in_template != path else f"{ENGLISH}/{path}")


def _note_file(path: str) -> str:
    file = path.removeprefix(f"{MEMORY}/")
    return file if is_note(file) and file.count("/") == 1 else ""


def _file_of(layer: Layer, path: str) -> str:
    if path.startswith(f"{OWN_TREE}/") and layer.tree.origin in ("project", "workspace"):
        return os.path.join(layer.tree.folder, path.removeprefix(f"{OWN_TREE}/"))
    return os.path.normpath(layer.place.path(posixpath.relpath(path, MEMORY)))


def _read(layer: Layer, path: str) -> str | None:
    with files.about(layer.project.shown(file := _file_of(layer, path))):
        return files.unix_lines(files.read_text(file)) if os.path.lexists(file) else None


def has_own_tree(root: str) -> bool:
    """In a new project, such a template's tree stands in the place of the bundled one."""
    return any(path.endswith(LISTS[1]) for path in files_below(root, ""))


def load_template(layer: Layer, root: str, language: str) -> dict[str, str]:
    """The template's files as they would lie in the layer. Any fault in it is raised."""
    for one in languages([root]):
        (wording := Templates(one, [root, *BUNDLED])).check_overrides()
        capture_phrases(wording)
        render(wording, wording.files(".agent"), Config())
        if wording.problems:
            raise wording.problems[0]
    templates = Templates(language, [root])
    if not templates.files(".agent"):  # It has its notes in another language alone.
        templates = Templates(languages([root])[0], [root])
    generated = set(Templates(ENGLISH, BUNDLED).files(".agent")) - {CONFIG}  # `init` renders these from the wording.
    generated = {path for path in generated if not path.startswith(f"{OWN_TREE}/")}
    own = [path for path in templates.files(".agent") if path not in generated]
    own = [path for path in own if path.startswith(f"{MEMORY}/") or layer.place.policy.shared]
    values = vars(layer.config) | {"language": language, "today": date.today()}
    texts = {path: templates.render_file(path, **values) for path in own}
    for path, text in texts.items():
        with files.about(os.path.join(root, templates.wording, path)):
            keyed(path, text)
    _complete_tree(layer, texts, os.path.join(root, templates.wording))
    for path in filter(_note_file, texts):
        with files.about(os.path.join(root, templates.wording, path)):
            texts[path] = _as_note(layer, path, texts, read_record(layer.place)[1])
    if CONFIG in texts:
        texts[CONFIG] = without_reader(places.CONFIG, texts[CONFIG].encode()).decode()
        files.write_text(checked := os.path.join(root, "config.yaml"), texts[CONFIG])
        for problem in read_config(checked, os.path.join(root, templates.wording, CONFIG)).problems:
            if problem.values.get("close") != "":
                raise problem
    for path in (path for one in languages([root]) for path in files_below(root, one)):
        if "/.agent/" not in path or path.partition("/")[2] in generated:
            texts[f"{MEMORY}/{TEMPLATES}/{path}"] = files.unix_lines(files.read_text(os.path.join(root, path)))
    return texts


def _complete_tree(layer: Layer, texts: dict[str, str], shown: str) -> None:
    """A leaf is core if either of its two places says so. Every leaf that is named must be there."""
    leaves = {path.removeprefix(LEAVES).removesuffix(".md"): path for path in texts if path.startswith(LEAVES)}
    assigned, core = (list(keyed(path, texts.get(path, ""))) for path in LISTS)
    bundled = [] if LISTS[1] in texts and not layer.tree.leaves else Templates(ENGLISH, BUNDLED).files(OWN_TREE)
    for file, leaf in [*((LISTS[0], key[1]) for key in assigned), *((LISTS[1], key[0]) for key in core)]:
        if leaf not in leaves and leaf not in layer.tree.leaves and f"{LEAVES}{leaf}.md" not in bundled:
            raise Problem("no_leaf_file", file=os.path.join(shown, file), leaf=leaf)
    for leaf, path in leaves.items():
        in_core = (leaf,) in core or keyed(path, texts[path]).get(("in_core",)) == "true"
        core += [(leaf,)] * in_core
        texts[path] = change_fields(texts[path], {"path": leaf, "in_core": in_core})
    if core:
        texts[LISTS[1]] = json.dumps({"alwaysOn": sorted({leaf for (leaf,) in core})}, indent=2) + "\n"


def _as_note(layer: Layer, path: str, texts: dict[str, str], base: dict[str, str]) -> str:
    """Complete, marked as the template's, and with no end. It keeps the day on which it first came."""
    note = read_note(layer.place, _note_file(path), read_document(texts[path]))
    if note.doubts:
        raise Problem(note.doubts[0].key, **{key: one for key, one in note.doubts[0].values.items() if key != "file"})
    earlier = read_note(layer.place, note.file, read_document(base[path])).created if path in base else None
    fields: dict[str, object] = {
        "name": note.name,
        "description": note.description,
        "type": note.type,
        "created": earlier or note.created or layer.today,
        "tags": note.tags or tags_for(note.description) or [note.type],
        "expires": PERMANENT if note.type == "feedback" else None,
        "source": TEMPLATE,
    }
    assigned, core = (keyed(path, texts.get(path, "")) for path in LISTS)
    # The user's own layers may borrow another tree, which lacks the template's core leaves.
    if not layer.place.policy.shared and any((note.name, leaf) in assigned for (leaf,) in core):
        fields["metadata"] = {"always": True}
    return change_fields(texts[path], fields)


def plan_update(layer: Layer, template: dict[str, str], language: str, overwrites: bool) -> Update:
    """Nothing is changed yet. With `overwrites`, the template wins wherever it says anything."""
    base = read_record(layer.place)[1] or _base_of_format_2(layer, language)
    update, starter = Update(template), StarterFiles(layer.place)
    for path in sorted(base | template, key=lambda path: (path in template, path)):
        ours, theirs, shown = _read(layer, path), template.get(path), layer.project.shown(_file_of(layer, path))
        is_generated = ours is not None and path not in (CONFIG, *LISTS) and starter.is_unedited(path, ours)
        was = base.get(path, ours if is_generated else None)
        with files.about(shown):
            action, keys = _settle(layer, update, path, was, ours, theirs)
            if overwrites and theirs is not None and (ours is not None or not _has_namesake(layer, update, path)):
                text = three_way.overwrite(path, update.texts.get(path, ours or ""), theirs)
                update.texts |= {path: text} if text != ours else {}
                action, keys = action or UPDATED * (text != ours), []
        update.steps += [Step(action, shown)] if action else []
        update.steps += [Step(KEPT, shown, list(filter(None, keys)))] if keys else []
    return update


def _base_of_format_2(layer: Layer, language: str) -> dict[str, str]:
    """Then a template was copied whole, and its notes were written once as they stood."""
    root, starter = layer.place.path(TEMPLATES), StarterFiles(layer.place)
    paths = [f"{MEMORY}/{TEMPLATES}/{path}" for path in files_below(root, "")] if os.path.isdir(root) else []
    paths += Templates(language, [root]).files(".agent") if paths else []
    texts = {path: _read(layer, path) for path in paths if path not in (CONFIG, *LISTS)}
    generated = Templates(ENGLISH, BUNDLED).files(".agent")
    return {p: text for p, text in texts.items() if text and p not in generated and starter.is_unedited(p, text)}


def _settle(
    layer: Layer, update: Update, path: str, base: str | None, ours: str | None, theirs: str | None
) -> tuple[str, list[str]]:
    """What becomes of one file, and the keys at which the project's version stands against a change."""
    if theirs in (base, ours):
        return "", []
    is_shared_by_keys = path in LISTS or path.endswith(".yaml")  # The project may have keys of its own there.
    if theirs is None and not (is_shared_by_keys and (ours != base or path in (CONFIG, *LISTS))):
        if keyed(path, ours or "") != keyed(path, base or "") or _holds_other_notes(layer, path):
            return "", [""]
        update.dropped.append(path)
        return ARCHIVED if _note_file(path) else REMOVED, []
    if ours is None and base is None and not _has_namesake(layer, update, path):
        update.texts[path] = theirs or ""
        return ADDED, []
    if not is_shared_by_keys and (ours is None or base is None):
        return "", [""]
    text, kept = three_way.merge(path, base or "", ours or "", theirs or "")
    if text != (ours or ""):
        update.texts[path] = text
    return UPDATED * (path in update.texts), kept


def _has_namesake(layer: Layer, update: Update, path: str) -> bool:
    leaving = {name_and_type(file)[0] for file in map(_note_file, update.dropped) if file}
    return bool(file := _note_file(path)) and name_and_type(file)[0].lower() in layer.live.names() - leaving


def _holds_other_notes(layer: Layer, path: str) -> bool:
    leaf, base = path.removeprefix(LEAVES).removesuffix(".md"), read_record(layer.place)[1].get(LISTS[0], "")
    members = {(name, leaf) for name, leaves in layer.tree.assignments.items() if leaf in leaves}
    return bool(members - keyed(LISTS[0], base).keys())


def apply_update(writer: LayerWriter, update: Update, source: str) -> None:
    """The record is written last, so an update that was cut short can be run again."""
    layer = writer.layer
    for path in update.dropped:
        if file := _note_file(path):
            writer.archive(writer.change(layer.at(file), {"source": None}))
        else:
            files.delete(_file_of(layer, path))
    for path, text in update.texts.items():
        with files.about(layer.project.shown(file := _file_of(layer, path))):
            if note := next((note for note in layer.notes if note.file == _note_file(path)), None):
                writer.rewrite(note, partial(files.with_line_ends_of, text=text))  # Its index line follows.
            else:
                files.write_text(file, files.with_line_ends_of(files.read_optional(file), text))
    writer.save_index()
    record = {"source": source, "files": {path: text.split("\n") for path, text in sorted(update.template.items())}}
    with files.about(layer.place.named(RECORD)):
        files.write_text(layer.place.path(RECORD), json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def drift(layer: Layer) -> Iterator[Problem]:
    """What the layer lacks of the template that was last applied. It may have more of its own."""
    try:
        for path, text in read_record(layer.place)[1].items():
            shown, ours = layer.project.shown(_file_of(layer, path)), _read(layer, path)
            with files.about(shown):
                own, applied = keyed(path, ours or ""), keyed(path, text)
            if keys := [key for key, value in applied.items() if own.get(key) != value]:
                named = ", ".join(".".join(key) for key in keys if key != TEXT)
                yield Problem("drift", file=shown, is_missing=ours is None, keys=named, in_text=TEXT in keys)
    except Problem as problem:
        yield problem
