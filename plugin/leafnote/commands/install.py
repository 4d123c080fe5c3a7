"""`init` and `uninstall`."""

import os
from dataclasses import asdict, dataclass, field
from itertools import product

from leafnote.hosts import HOSTS, git_setup, registration
from leafnote.hosts.host import BLOCK
from leafnote.hosts.registration import Registration
from leafnote.memory import starter
from leafnote.memory.config import Config, change_config
from leafnote.memory.keeping import keep_whole
from leafnote.memory.layer import Layer, read_settings
from leafnote.memory.memory import USER, WAIT_SECONDS
from leafnote.memory.places import CONFIG, MEMORY, TEAM, TEMPLATES, TYPES, MemoryFolder
from leafnote.memory.project import Project, project_at
from leafnote.memory.starter import StarterFiles, Written
from leafnote.memory.writer import LayerWriter, locked
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import home, is_direct, is_within, make_own_folder
from leafnote.system.git import Repository
from leafnote.text.languages import ENGLISH, languages, locale_language, require_language
from leafnote.text.wording import Templates, files_below


@dataclass
class Report:
    root: str
    files: Written = field(default_factory=Written)
    merge_driver: bool = False  # Whether this run set it up, or removed it.
    hooks: list[Registration] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def shape(self, templates: Templates) -> dict[str, object]:
        """As `--json` gives it."""
        problems = list(map(templates.explain, self.problems))
        hooks = list(map(asdict, self.hooks))
        return {
            "root": self.root,
            **asdict(self.files),
            "merge_driver": self.merge_driver,
            "hooks": hooks,
            "problems": problems,
        }


def project_to_set_up(folder: str) -> Project:
    """The project around `folder`. In a submodule it is the submodule, though that uses its superproject's memory."""
    project, checkout = project_at(folder), Repository(folder).top
    return Project(checkout) if checkout and not is_within(project.root, checkout) else project


def is_private_only(project: Project) -> bool:
    """Whether `init --private` set the project up, and no team layer has come since."""
    return not project.teams and os.path.isdir(os.path.join(project.private.tree_folder()[1], "leaves"))


def usual_hosts(project: Project) -> list[str]:
    """Where no host is named, `init` renews the hooks that the project has, and adds no other host's."""
    own = [found.host for found in registration.registrations(project) if found.scope != "user"]
    return list(dict.fromkeys(own + registration.left_in_main_checkout(project))) or ["claude"]


def init(
    project: Project, language: str | None, hosts: list[str], scope: str, overrides: str | None, private: bool = False
) -> Report:
    report = Report(project.root)
    if private and scope == "team":
        raise Problem("private_and_team")
    if project.root == home() and scope != "user":
        raise Problem("init_in_home")
    keep_whole(project)
    if project.root == home() or (scope == "user" and not (private or any(team.exists for team in project.teams))):
        report.files = _write_personal(project, _templates(project, language, overrides), bool(language))
    elif private:
        report.files = _write_private(project, _templates(project, language, overrides), bool(language), overrides)
    elif not project.teams or project.teams[0].shown == MEMORY:  # Else this worktree uses the main checkout's.
        report.files = _write_team(project.root, _templates(project, language, overrides), overrides)
        project = Project(project.root)
        report.merge_driver = git_setup.set_up_driver(project)
    if scope == "user":
        with files.about(project.personal.shown):
            make_own_folder(project.personal.folder)  # With it, every project has a private memory.
    keep_whole(project)
    registration.record_python()
    for host in hosts:
        try:
            report.hooks.append(registration.register(project, HOSTS[host], scope, private=private))
        except Problem as problem:
            report.problems.append(problem)
    return report


def _templates(project: Project, language: str | None, overrides: str | None) -> Templates:
    """A faulty template stops everything before a file is written."""
    if overrides:
        _read_overrides(os.path.realpath(overrides))
    roots = [*([os.path.realpath(overrides)] if overrides else []), *project.template_roots]
    if language:
        require_language(language, roots)
    stated = (read_settings(project, folder).stated.get("language") for folder in (project.main, project.personal))
    templates = Templates(language or next(filter(None, stated), locale_language()), roots)
    starter.render(templates, starter.project_files(templates) + starter.starter_tree(templates), Config())
    return templates


def _write_team(root: str, templates: Templates, overrides: str | None) -> Written:
    folder = MemoryFolder(TEAM, os.path.normpath(os.path.join(root, MEMORY)), MEMORY, root)
    for note_type in TYPES:
        with files.about(folder.named(note_type)):
            if not is_direct(folder.path(note_type)):
                raise Problem("symlink")
            os.makedirs(folder.path(note_type), exist_ok=True)
    with locked(folder, WAIT_SECONDS[USER], for_init=True):
        writer = _bootstrap(folder, templates, overrides)
        writer.everything()
        layer = Layer(Project(root))
        if layer.hooks_may_write_index:
            LayerWriter(layer).save_index()
    return writer.written


def _write_private(project: Project, templates: Templates, has_language: bool, overrides: str | None) -> Written:
    """Without a team layer, the tree lives here too."""
    with locked(project.private, WAIT_SECONDS[USER]):
        writer = _bootstrap(project.private, templates, overrides)
        settings = (
            {"language": templates.language}
            if has_language or (not project.teams and templates.language != ENGLISH)
            else {}
        )
        writer.configure(settings)
        if not project.teams:
            writer.tree(writer.config())
            writer.save_record()
    return writer.written


def _write_personal(project: Project, templates: Templates, has_language: bool) -> Written:
    with locked(project.personal, WAIT_SECONDS[USER]):
        writer = StarterFiles(project.personal, templates)
        writer.configure({"language": templates.language} if has_language or templates.language != ENGLISH else {})
    return writer.written


def set_reader(project: Project, setting: str) -> None:
    with locked(project.personal, WAIT_SECONDS[USER]), files.about(project.personal.named(CONFIG)):
        change_config(project.personal.path(CONFIG), {"reader": setting})


def _bootstrap(folder: MemoryFolder, templates: Templates, overrides: str | None) -> StarterFiles:
    writer = StarterFiles(folder, templates)
    for path, text in _read_overrides(os.path.realpath(overrides)).items() if overrides else ():
        writer.put(f"{MEMORY}/{TEMPLATES}/{path}", text)
    return writer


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


def uninstall(project: Project, hosts: list[str], asked_scope: str) -> Report:
    """What is committed is the team's, and goes only when it is named."""
    report, scopes = Report(project.root), [asked_scope] if asked_scope else ["local", "team"]
    for host, scope in product(map(HOSTS.__getitem__, hosts), scopes):
        try:
            is_named = asked_scope in ("team", "user") or (host.layout == BLOCK and len(hosts) < len(HOSTS))
            report.hooks += filter(None, [registration.unregister(project, host, scope, is_named)])
        except Problem as problem:
            if problem.args not in [other.args for other in report.problems]:
                report.problems.append(problem)
    if "local" in scopes and len(hosts) == len(HOSTS) and not registration.registrations(project):
        report.merge_driver = git_setup.remove_driver(project)
    return report
