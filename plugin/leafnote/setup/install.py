"""`init` and `uninstall`."""

import os
from dataclasses import dataclass, field

from leafnote import files
from leafnote.formats.config import Config, read_config
from leafnote.git import Repository
from leafnote.hosts import HOSTS
from leafnote.languages import languages, locale_language, require_language, template_roots
from leafnote.problem import Problem
from leafnote.project import CONFIG, MEMORY, OVERRIDES, TYPES, Project, find_project, home, is_direct
from leafnote.setup import bootstrap, git_setup, registration
from leafnote.setup.bootstrap import Bootstrap, Written
from leafnote.setup.registration import Registration
from leafnote.store.lock import locked
from leafnote.store.note_writer import NoteWriter
from leafnote.store.snapshot import Snapshot
from leafnote.wording.templates import Templates, files_below


@dataclass
class Report:
    root: str
    files: Written = field(default_factory=Written)
    merge_driver: bool = False  # Whether this run set it up, or removed it.
    hooks: list[Registration] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def project_at(folder: str) -> Project:
    """The project around `folder`, else its git checkout, else the folder itself."""
    return find_project(folder) or Project(Repository(folder).top or folder)


def usual_hosts(project: Project) -> list[str]:
    """Where no host is named, `init` renews the hooks that the project has, and adds no other host's."""
    own = [found.host for found in registration.registrations(project) if found.scope != "user"]
    return list(dict.fromkeys(own + registration.left_in_main_checkout(project))) or ["claude"]


def init(project: Project, language: str | None, hosts: list[str], scope: str, overrides: str | None) -> Report:
    report = Report(project.root)
    if project.root != home():
        _write_files(project, language, overrides, report)
        report.merge_driver = git_setup.set_up_driver(project)
    elif scope != "user":
        raise Problem("init_in_home")
    registration.record_python()
    for host in hosts:
        try:
            report.hooks.append(registration.register(project, HOSTS[host], scope))
        except Problem as problem:
            report.problems.append(problem)
    return report


def _write_files(project: Project, language: str | None, overrides: str | None, report: Report) -> None:
    own = _read_overrides(os.path.realpath(overrides)) if overrides else {}
    roots = [*([os.path.realpath(overrides)] if overrides else []), *template_roots(project)]
    if language:
        require_language(language, roots)
    else:
        language = read_config(project)[0].language if os.path.exists(project.path(CONFIG)) else locale_language()
    templates = Templates(language, roots)
    # A faulty template stops everything before a file is written.
    bootstrap.render(templates, bootstrap.project_files(templates) + bootstrap.starter_tree(templates), Config())
    for folder in (f"{MEMORY}/{note_type}" for note_type in TYPES):
        with files.about(folder):
            if not is_direct(project.path(folder)):
                raise Problem("symlink")
            os.makedirs(project.path(folder), exist_ok=True)
    with locked(project):
        writer = Bootstrap(project, templates)
        for path, text in own.items():
            writer.put(f"{OVERRIDES}/{path}", text)
        writer.everything()
        snapshot = Snapshot(project)
        if snapshot.hooks_may_write_index:
            NoteWriter(snapshot).save_index()
    report.files = writer.written


def _read_overrides(folder: str) -> dict[str, str]:
    """A deployment's templates. They are copied into the project, where hooks and teammates find them."""
    found = languages([folder]) if os.path.isdir(folder) else []
    texts = {}
    for path in (path for language in found for path in files_below(folder, language)):
        if not path.endswith(".DS_Store"):
            with files.about(os.path.join(folder, path)):
                texts[path] = files.unix_lines(files.read_text(os.path.join(folder, path), files.NOTE_LIMIT))
    if not texts:
        raise Problem("no_templates", folder=folder)
    return texts


def uninstall(project: Project, hosts: list[str], scopes: list[str]) -> Report:
    report = Report(project.root)
    for host, scope in ((HOSTS[name], scope) for name in hosts for scope in scopes):
        try:
            report.hooks += filter(None, [registration.unregister(project, host, scope)])
        except Problem as problem:
            if problem.args not in [other.args for other in report.problems]:
                report.problems.append(problem)
    if "local" in scopes and len(hosts) == len(HOSTS) and not registration.registrations(project):
        report.merge_driver = git_setup.remove_driver(project)
    return report
