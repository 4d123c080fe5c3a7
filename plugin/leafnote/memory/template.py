"""A company's template in a layer: what it would change, applying that, and where the layer has drifted from it.

The layer keeps the template as it was last applied, which is the base of the next merge. Paths start from the project's
root, as they do in a template.
"""

import json
import os
import posixpath
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from jinja2 import TemplateSyntaxError
from jinja2.meta import find_undeclared_variables

from leafnote.memory import places, three_way
from leafnote.memory.config import Config, ConfigFile, combined
from leafnote.memory.config_check import read_config
from leafnote.memory.document import change_fields, read_document
from leafnote.memory.fields import PERMANENT
from leafnote.memory.joining import without_reader
from leafnote.memory.layer import Layer, tree_of
from leafnote.memory.note import TEMPLATE, Note, flat_fields, name_and_type, read_note, stated_type
from leafnote.memory.places import APPLIED, MEMORY, TEMPLATES, MemoryFolder, is_note
from leafnote.memory.starter import CONFIG, OWN_TREE, StarterFiles, project_files, render
from leafnote.memory.template_source import is_part
from leafnote.memory.three_way import ASSIGNMENTS, CORE, TEXT, keyed
from leafnote.memory.tree import read_leaf
from leafnote.memory.tree_writer import TreeWriter
from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.data import read_object
from leafnote.text.languages import BUNDLED, ENGLISH, languages, require_language
from leafnote.text.names import tags_for
from leafnote.text.phrases import capture_phrases
from leafnote.text.wording import Sandbox, Templates, files_below

LEAVES, WORDING = f"{OWN_TREE}/leaves/", f"{MEMORY}/{TEMPLATES}/"
ADDED, UPDATED, ARCHIVED, REMOVED, KEPT = "added", "updated", "archived", "removed", "kept"

Texts = dict[str, str]  # By path.


@dataclass
class Step:
    action: str
    file: str  # As messages give it.
    keys: list[str] = field(default_factory=list)  # Of a file that is kept: where both sides changed it.


@dataclass
class Update:
    template: Texts
    steps: list[Step] = field(default_factory=list)
    texts: dict[str, str | None] = field(default_factory=dict)  # By where each file lies now. None drops it.


def read_record(place: MemoryFolder) -> tuple[str, Texts]:
    """The source, and the files as they were last applied."""
    with files.about(place.named(APPLIED)):
        record = read_object(files.read_optional(place.path(APPLIED)))
        applied = record.get("files", None if record else {})
        if not isinstance(applied, dict) or not all(isinstance(lines, list) for lines in applied.values()):
            raise Problem("bad_record")
    # It may have come with a clone, and must not lead out of the project.
    texts = {path: "\n".join(map(str, lines)) for path, lines in applied.items() if _is_ours(path)}
    return str(record.get("source") or ""), texts


def _is_ours(path: str) -> bool:
    in_template = path.removeprefix(WORDING) if path.startswith(WORDING) else f"{ENGLISH}/{path}"
    return path.startswith(".agent/") and is_part(in_template)


def _note_file(path: str) -> str:
    file = path.removeprefix(f"{MEMORY}/")
    return file if is_note(file) and file.count("/") == 1 else ""


def _identity(path: str) -> str:
    """A note is known by its name, since either side may give it another type."""
    return name_and_type(path)[0].lower() if _note_file(path) else path


def _by_identity(texts: Texts) -> Texts:
    return {_identity(path): text for path, text in texts.items()}


def _leaves(paths: Iterable[str]) -> dict[str, str]:
    """The path of each leaf's file among these."""
    return {path[len(LEAVES) : -len(".md")]: path for path in paths if path.startswith(LEAVES) and path.endswith(".md")}


def _note_at(layer: Layer, path: str) -> Note | None:
    """The layer's note of this name, under any type."""
    return layer.live.get(_identity(path)) if _note_file(path) else None


def _file_of(layer: Layer, path: str) -> str:
    if path.startswith(f"{OWN_TREE}/") and layer.tree.origin in ("project", "workspace"):
        return os.path.join(layer.tree.folder, path.removeprefix(f"{OWN_TREE}/"))
    return os.path.normpath(layer.place.path(posixpath.relpath(path, MEMORY)))


def _shown(layer: Layer, path: str) -> str:
    return layer.project.shown(_file_of(layer, path))


def _read(layer: Layer, path: str) -> tuple[str, str | None]:
    """Where the layer has a file of the template, and its text there."""
    path = f"{MEMORY}/{note.file}" if (note := _note_at(layer, path)) else path
    with files.about(_shown(layer, path)):
        file = _file_of(layer, path)
        return path, files.unix_lines(files.read_text(file)) if os.path.lexists(file) else None


def has_own_tree(root: str) -> bool:
    """In a new project, such a template's tree stands in the place of the bundled one."""
    return any(path.endswith(CORE) for path in files_below(root, ""))


def template_language(layer: Layer, root: str, language: str, overwrites: bool) -> str:
    """The one that the template's settings state, unless the project has chosen another."""
    stated = _settings(layer, root, language)[1].stated.get("language")
    applied = keyed(CONFIG, read_record(layer.place)[1].get(CONFIG, "")).get(("language",))
    if not (stated and (overwrites or layer.config_file.stated.get("language") in (None, applied))):
        return language
    require_language(stated, [root, *BUNDLED])
    return Templates(stated, [root, *BUNDLED]).language


def _templates(root: str, language: str) -> Templates:
    """A template may have its notes in another language alone."""
    choices = [Templates(one, [root]) for one in (language, *languages([root]))]
    return next((one for one in choices if one.files(".agent")), choices[0])


def _own_files(templates: Templates) -> list[str]:
    """Without those, such as the README, that `init` renders from the wording."""
    generated = set(project_files(Templates(ENGLISH, BUNDLED))) - {CONFIG}
    return [path for path in templates.files(".agent") if path not in generated]


def _values(config: Config, language: str) -> dict[str, object]:
    return vars(config) | {"language": language, "today": date.today()}


def _settings(layer: Layer, root: str, language: str) -> tuple[Texts, ConfigFile]:
    """The template's `config.yaml`, if it has one, and what that states."""
    if CONFIG not in (templates := _templates(root, language)).files(".agent"):
        return {}, ConfigFile()
    rendered = templates.render_file(CONFIG, **_values(layer.config, language))
    text = without_reader(places.CONFIG, rendered.encode()).decode()
    files.write_text(checked := os.path.join(root, places.CONFIG), text)
    settings = read_config(checked, os.path.join(root, templates.wording, CONFIG))
    if settings.faults:
        raise settings.faults[0]
    return {CONFIG: text}, settings


def _check_wording(root: str, language: str) -> None:
    known = {"leafnote", *_values(Config(), language)}
    for file in (os.path.join(root, path) for path in files_below(root, f"{language}/.agent")):
        with files.about(file), suppress(TemplateSyntaxError):  # Rendering names that.
            # Jinja would leave out the `{{ tag }}` of a note on Helm without a word.
            if unknown := find_undeclared_variables(Sandbox().parse(files.read_text(file))) - known:
                raise Problem("unknown_variable", name=min(unknown))
    wording = Templates(language, [root, *BUNDLED])
    wording.check_overrides()
    capture_phrases(wording)
    render(wording, wording.files(".agent"), Config())
    if wording.problems:
        raise wording.problems[0]


def load_template(layer: Layer, root: str, language: str) -> Texts:
    """The template's files as they would lie in the layer. Any fault in it is raised."""
    for one in languages([root]):
        _check_wording(root, one)
    templates, (texts, settings) = _templates(root, language), _settings(layer, root, language)
    folder, values = os.path.join(root, templates.wording), _values(combined([settings, layer.config_file]), language)
    for path in _own_files(templates):
        if path != CONFIG and (path.startswith(f"{MEMORY}/") or layer.place.policy.shared):
            with files.about(os.path.join(folder, path)):
                if other := next((other for other in texts if _identity(other) == _identity(path)), None):
                    raise Problem("name_twice_in_template", other=other)
                texts[path] = templates.render_file(path, **values)
                keyed(path, texts[path])
    core = _complete_tree(layer, texts, folder)
    standing = {name for name, leaf in keyed(ASSIGNMENTS, texts.get(ASSIGNMENTS, "")) if leaf in core}
    base = _by_identity(read_record(layer.place)[1])
    for path in filter(_note_file, texts):
        with files.about(os.path.join(folder, path)):
            texts[path] = _as_note(layer, _note_file(path), texts[path], base.get(_identity(path), ""), standing)
    for one in languages([root]):
        own = {f"{one}/{path}" for path in _own_files(Templates(one, [root]))}
        for path in set(files_below(root, one)) - own:
            texts[WORDING + path] = files.unix_lines(files.read_text(os.path.join(root, path)))
    return texts


def _complete_tree(layer: Layer, texts: Texts, folder: str) -> set[str]:
    """Gives the core. A leaf is in it if either of its two places says so. Every leaf that is named must be there."""
    leaves, bundled = _leaves(texts), Templates(ENGLISH, BUNDLED)
    assigned, core = ({key[-1] for key in keyed(path, texts.get(path, ""))} for path in (ASSIGNMENTS, CORE))
    starters = {} if CORE in texts and not layer.tree.leaves else _leaves(bundled.files(OWN_TREE))
    for file, named in ((ASSIGNMENTS, assigned), (CORE, core)):
        if missing := named.difference(leaves, layer.tree.leaves, starters):
            raise Problem("no_leaf_file", file=os.path.join(folder, file), leaf=min(missing))
    starter_core = {} if CORE in texts else keyed(CORE, bundled.render_file(CORE))
    for leaf, path in leaves.items():
        with files.about(os.path.join(folder, path)):
            is_only_reworded = (leaf,) in starter_core and ("in_core",) not in keyed(path, texts[path])
            if is_only_reworded or read_leaf(f"leaves/{leaf}.md", texts[path]).in_core:
                core.add(leaf)
            texts[path] = change_fields(texts[path], {"path": leaf, "in_core": leaf in core})
    if core:
        texts[CORE] = json.dumps({"alwaysOn": sorted(core)}, indent=2, ensure_ascii=False) + "\n"
    return core


def _as_note(layer: Layer, file: str, text: str, earlier: str, standing: set[str]) -> str:
    """Complete, marked as the template's, and with no end. It keeps the day on which it first came."""
    note = read_note(layer.place, file, read_document(text))
    note.require_sound()
    fields: dict[str, object] = {
        "name": note.name,
        "description": note.description,
        "type": note.type,
        "created": read_note(layer.place, file, read_document(earlier)).created or note.created or layer.today,
        "tags": note.tags or tags_for(note.description) or [note.type],
        "expires": PERMANENT if note.type == "feedback" else None,
        "source": TEMPLATE,
    }
    # The user's own layers may borrow another tree, which lacks the template's core leaves.
    if note.name in standing and not layer.place.policy.shared:
        fields["metadata"] = {"always": True}
    return change_fields(text, fields)


def plan_update(layer: Layer, template: Texts, language: str, overwrites: bool) -> Update:
    """Nothing is changed yet. With `overwrites`, the template wins wherever it says anything."""
    update, starter = Update(template), StarterFiles(layer.place)
    applied = read_record(layer.place)[1] or _base_of_format_2(layer, starter, language)
    bases, news = _by_identity(applied), _by_identity(template)
    for identity, listed in {_identity(path): path for path in [*sorted(applied), *sorted(template)]}.items():
        (path, ours), theirs = _read(layer, listed), news.get(identity)
        is_generated = ours and path not in (CONFIG, ASSIGNMENTS, CORE) and starter.is_unedited(path, ours)
        with files.about(_shown(layer, path)):
            text, kept = _settle(layer, path, bases.get(identity, ours if is_generated else None), ours, theirs)
            if overwrites and theirs is not None:
                text, kept = three_way.overwrite(path, text or "", theirs), []
        if text != ours:
            update.texts[path] = text
            update.steps.append(_step(layer, path, ours, text))
        if kept:
            update.steps.append(Step(KEPT, _shown(layer, path), list(filter(None, kept))))
    return update


def _base_of_format_2(layer: Layer, starter: StarterFiles, language: str) -> Texts:
    """Then a template was copied whole, and its files were written once as they stood."""
    copies = dict(_read(layer, path) for path in starter.record if path.startswith(WORDING) and _is_ours(path))
    base = {path: text for path, text in copies.items() if text and starter.is_unedited(path, text)}
    if base:
        copy = Templates(language, [layer.place.path(TEMPLATES)])
        for path in _own_files(copy):
            with suppress(Problem):  # Then what the project has counts as its own.
                ours = _read(layer, path)[1] or ""
                is_edited = not starter.is_unedited(path, ours)
                base[path] = copy.render_file(path, **_values(layer.config, language)) if is_edited else ours
    return base


def _settle(
    layer: Layer, path: str, base: str | None, ours: str | None, theirs: str | None
) -> tuple[str | None, list[str]]:
    """What one file is to say, and the keys at which the project's version stands against a change.

    None stands for no file, and an empty key for all of it.
    """
    if theirs in (base, ours):
        return ours, []
    if base is None and ours is None:
        return theirs, []
    is_dropped_wording = theirs is None and ours == base and path.startswith(WORDING)
    if three_way.is_shared_by_keys(path) and not is_dropped_wording:
        text, kept = three_way.merge(path, base or "", ours or "", theirs or "")
        return ours if text == (ours or "") else text, kept
    if base is None or ours is None:
        return ours, [""]
    if theirs is not None:
        return three_way.merge(path, base, ours, theirs)
    is_in_use = keyed(path, ours) != keyed(path, base) or _holds_other_notes(layer, path)
    return (ours, [""]) if is_in_use else (None, [])


def _holds_other_notes(layer: Layer, path: str) -> bool:
    own = {(name, leaf) for leaf in _leaves([path]) for name, at in layer.tree.assignments.items() if leaf in at}
    return bool(own and own - keyed(ASSIGNMENTS, read_record(layer.place)[1].get(ASSIGNMENTS, "")).keys())


def _step(layer: Layer, path: str, ours: str | None, text: str | None) -> Step:
    if note := _note_at(layer, path):
        note.require_sound()
        path = f"{MEMORY}/{_type_in(text or '', note)}/{posixpath.basename(path)}"
    if text is None:
        return Step(ARCHIVED if note else REMOVED, _shown(layer, path))
    return Step(ADDED if ours is None else UPDATED, _shown(layer, path))


def _type_in(text: str, note: Note) -> str:
    return stated_type(flat_fields(read_document(text))) or note.type


def apply_update(writer: LayerWriter, update: Update, source: str) -> None:
    """The record is written last, so an update that was cut short can be run again."""
    layer = writer.layer
    for path, text in update.texts.items():
        with files.about(_shown(layer, path)):
            note = _note_at(layer, path)
            if note and text is not None:
                retyped = writer.retype(note, _type_in(text, note))
                writer.rewrite(retyped, partial(files.with_line_ends_of, text=text))  # Its index line follows.
            elif note:
                writer.archive(writer.change(note, {"source": None}))
            elif text is None:
                files.delete(_file_of(layer, path))
            else:
                files.update_text(_file_of(layer, path), text)
    writer.save_index()
    if (tree := tree_of(layer.project, layer.place)).origin not in ("stub", "borrowed"):
        core = {leaf for (leaf,) in keyed(CORE, update.template.get(CORE, ""))}
        TreeWriter(tree).mend_core(not_core=_leaves(update.template).keys() - core)
    record = {"source": source, "files": {path: text.split("\n") for path, text in sorted(update.template.items())}}
    with files.about(layer.place.named(APPLIED)):
        files.update_text(layer.place.path(APPLIED), json.dumps(record, indent=1, ensure_ascii=False) + "\n")


def drift(layer: Layer) -> Iterator[Problem]:
    """What the layer lacks of the template that was last applied. It may have more of its own."""
    try:
        for listed, text in read_record(layer.place)[1].items():
            path, ours = _read(layer, listed)
            with files.about(shown := _shown(layer, path)):
                own, applied = keyed(path, ours or ""), keyed(path, text)
            if keys := [key for key, value in applied.items() if own.get(key) != value]:
                named = ", ".join(".".join(key) for key in keys if key != TEXT)
                yield Problem("drift", file=shown, is_missing=ours is None, keys=named, in_text=TEXT in keys)
    except Problem as problem:
        yield problem
