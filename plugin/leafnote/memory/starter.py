"""Render the templates into a project. A generated file is renewed only while nobody has edited it."""

import hashlib
import json
import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from leafnote.memory import places
from leafnote.memory.config import Config, change_config, combined
from leafnote.memory.config_check import read_config
from leafnote.memory.index import Index
from leafnote.memory.layer import Layer, tree_of
from leafnote.memory.places import MEMORY, TYPES, MemoryFolder
from leafnote.memory.schema import json_schema
from leafnote.memory.tree import CORE, read_tree
from leafnote.memory.tree_writer import TreeWriter
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.text.data import read_object
from leafnote.text.languages import BUNDLED, ENGLISH
from leafnote.text.wording import Templates

# As the templates name them, from a project's root.
CONFIG, INDEX, OWN_TREE = (f"{MEMORY}/{name}" for name in (places.CONFIG, places.INDEX, places.TREE))
RECORD = f"{MEMORY}/{places.GENERATED}"
SCHEMA = f"{MEMORY}/memory.schema.json"
NOTE_FOLDERS = tuple(f"{MEMORY}/{note_type}/" for note_type in TYPES)


@dataclass
class Written:
    created: list[str] = field(default_factory=list)
    renewed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)  # Edited, or never ours.

    def each_once(self) -> dict[str, list[str]]:
        renewed = [path for path in self.renewed if path not in self.created]
        lists = {"created": self.created, "renewed": renewed, "kept": self.kept}
        return {key: list(dict.fromkeys(paths)) for key, paths in lists.items()}


def _fingerprint(text: str) -> str:
    return hashlib.sha256(files.unix_lines(text).encode()).hexdigest()[:16]


def render(templates: Templates, paths: list[str], config: Config) -> dict[str, str]:
    values = {**vars(config), "language": templates.language, "today": date.today()}
    return {path: templates.render_file(path, **values) for path in paths}


def starter_tree(templates: Templates) -> list[str]:
    return templates.files_up_to(OWN_TREE, CORE)


def project_files(templates: Templates) -> list[str]:
    return [path for path in templates.files(".agent") if not path.startswith(f"{OWN_TREE}/")]


class StarterFiles:
    """Writes generated files, and records a fingerprint of each. The caller holds the lock."""

    def __init__(self, folder: MemoryFolder, templates: Templates | None = None) -> None:
        self.folder = folder
        self.templates = templates or Templates(ENGLISH, BUNDLED)
        self.written = Written()
        with files.about(self._shown(RECORD)):
            self.record = dict(read_object(files.read_optional(self._path(RECORD))))

    def is_unedited(self, path: str, text: str) -> bool:
        return self.record.get(path) == _fingerprint(text)

    def everything(self, with_tree: bool = True) -> None:
        self._config()
        config = self.config()
        texts = render(self.templates, project_files(self.templates), config)
        del texts[CONFIG]
        self._index(texts.pop(INDEX))
        for path, text in {SCHEMA: json_schema(), **texts}.items():
            if not path.startswith(NOTE_FOLDERS):
                self.put(path, text)
            elif path not in self.record and not os.path.lexists(self._path(path)):
                self.put(path, text)  # A starter note is written once, and is the user's from then on.
        origin = self.folder.tree_folder()[0]
        if with_tree and (origin == "none" or (origin == "memory" and f"{OWN_TREE}/{CORE}" in self.record)):
            self.tree(config)
        self.save_record()

    def tree(self, config: Config) -> None:
        is_new = not os.path.isdir(self._path(OWN_TREE))
        before = len(self.written.created + self.written.renewed)
        for path, text in render(self.templates, starter_tree(self.templates), config).items():
            # A starter leaf that was moved or removed stays so.
            if is_new or path not in self.record or os.path.lexists(self._path(path)):
                self.put(path, text)
        if len(self.written.created + self.written.renewed) > before:
            TreeWriter(read_tree("memory", self._path(OWN_TREE), self._shown(OWN_TREE))).mend_core()

    def put(self, path: str, text: str) -> None:
        old = self._read(path)
        if old is not None and _fingerprint(old) not in (self.record.get(path), _fingerprint(text)):
            if path.endswith(".md"):  # Settings and assignments are meant to change.
                self.written.kept.append(self._shown(path))
            return
        self._write(path, old, text)
        self.record[path] = _fingerprint(text)

    def save_record(self) -> None:
        with files.about(self._shown(RECORD)):
            files.update_text(self._path(RECORD), json.dumps(self.record, indent=2, sort_keys=True) + "\n")

    def _config(self) -> None:
        self.put(CONFIG, render(self.templates, [CONFIG], Config())[CONFIG])
        stated = Templates(self.config().language, self.templates.roots).language
        problems = read_config(self._path(CONFIG), CONFIG).problems
        if stated != self.templates.language and all("key" in problem.values for problem in problems):
            self.configure({"language": self.templates.language})

    def config(self) -> Config:
        return combined([read_config(self._path(CONFIG), self._shown(CONFIG))])

    def configure(self, settings: Mapping[str, object]) -> None:
        stated = read_config(self._path(CONFIG), self._shown(CONFIG)).stated
        if changes := {key: value for key, value in settings.items() if stated.get(key) != value}:
            written = self.written.renewed if os.path.lexists(self._path(CONFIG)) else self.written.created
            with files.about(self._shown(CONFIG)):
                change_config(self._path(CONFIG), changes)
            written.append(self._shown(CONFIG))

    def _path(self, path: str) -> str:
        """Where a template's file goes. Those outside the memory folder are written for a team only."""
        return os.path.normpath(self.folder.path(posixpath.relpath(path, MEMORY)))

    def _shown(self, path: str) -> str:
        return posixpath.normpath(self.folder.named(posixpath.relpath(path, MEMORY)))

    def _index(self, text: str) -> None:
        """Only the preamble, up to the first section, is generated."""
        old, preamble = self._read(INDEX), _preamble(text)
        if old is not None:
            old_preamble = _preamble(files.unix_lines(old))
            if _fingerprint(old_preamble) != self.record.get(INDEX):
                return
            text = preamble + files.unix_lines(old).removeprefix(old_preamble)
        self._write(INDEX, old, text)
        self.record[INDEX] = _fingerprint(preamble)

    def _read(self, path: str) -> str | None:
        """None for a missing file. One that cannot be read counts as edited."""
        if not os.path.lexists(self._path(path)):
            return None
        try:
            return files.read_text(self._path(path))
        except (Problem, OSError):
            return "\0"

    def _write(self, path: str, old: str | None, text: str) -> None:
        if old is None or files.unix_lines(old) != text:
            with files.about(self._shown(path)):
                files.update_text(self._path(path), text)
            (self.written.created if old is None else self.written.renewed).append(self._shown(path))


def _preamble(index: str) -> str:
    lines = []
    for section in Index(index).sections:
        if section.type:
            break
        lines += section.lines
    return "".join(f"{line.text}\n" for line in lines)


def write_starter_tree(layer: Layer) -> None:
    starter = StarterFiles(layer.place, Templates(layer.config.language, layer.project.template_roots))
    starter.tree(layer.config)
    starter.save_record()
    layer.tree = tree_of(layer.project, layer.place)
