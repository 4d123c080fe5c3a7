"""`init` and `uninstall`."""

import os
from contextlib import AbstractContextManager, nullcontext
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
from leafnote.memory.places import CONFIG, MEMORY, SET_UP, TEAM, TYPES, MemoryFolder
from leafnote.memory.project import Project, project_at
from leafnote.memory.starter import StarterFiles, Written
from leafnote.memory.template import (
    Step,
    apply_update,
    has_own_tree,
    load_template,
    plan_update,
    read_record,
    template_language,
)
from leafnote.memory.template_source import fetched, record_source, recorded_source
from leafnote.memory.writer import LayerWriter, locked
from leafnote.problem import Problem
from leafnote.system import files
from leafnote.system.disk import home, is_direct, is_within, make_own_folder
from leafnote.system.git import Repository
from leafnote.text.languages import ENGLISH, locale_language, require_language
from leafnote.text.wording import Templates


@dataclass
class Report:
    root: str
    files: Written = field(default_factory=Written)
    merge_driver: bool = False  # Whether this run set it up, or removed it.
    hooks: list[Registration] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    template: list[Step] = field(default_factory=list)

    def shape(self, templates: Templates) -> dict[str, object]:
        """As `--json` gives it."""
        problems = list(map(templates.explain, self.problems))
        hooks = list(map(asdict, self.hooks))
        return {
            "root": self.root,
            **self.files.each_once(),
            "merge_driver": self.merge_driver,
            "template": list(map(asdict, self.template)),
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


@dataclass
class Options:
    language: str
    hosts: list[str]
    scope: str
    private: bool
    source: str  # Of a company's template.
    update: bool
    overwrite: bool
    dry_run: bool


def init(project: Project, options: Options) -> Report:
    """A faulty template stops everything before a file is written."""
    if options.private and options.scope == "team":
        raise Problem("private_and_team")
    if project.root == home() and options.scope != "user":
        raise Problem("init_in_home")
    if options.scope != "user":
        for problem in project.repository.problems() if options.private else project.git_problems():
            raise problem
    if not options.dry_run:
        keep_whole(project)
    report, place = Report(project.root), _place_to_set_up(project, options)
    source = options.source or (recorded_source(place, read_record(place)[0]) if options.update else "")
    with fetched(source) if source else nullcontext("") as root:
        language = _language(project, options.language, [*filter(None, [root]), *project.template_roots])
        if root and not options.language:
            language = template_language(Layer(project, place), root, language, options.overwrite)
        template = load_template(Layer(project, place), root, language) if root else {}
        with_tree = not (root and has_own_tree(root))
    report.template = plan_update(Layer(project, place), template, language, options.overwrite).steps if root else []
    if options.dry_run:
        return report
    if root or place.shown == MEMORY or not place.policy.shared:  # Else this worktree uses the main checkout's memory.
        with _made_and_locked(place):
            _write_starter(report.files, Project(project.root), place, language, options, with_tree)
            if root:
                writer = LayerWriter(Layer(Project(project.root), place))
                update = plan_update(writer.layer, template, language, options.overwrite)
                apply_update(writer, update, record_source(place, source))
                _write_starter(report.files, Project(project.root), place, language, options, False)  # In its wording.
            if (layer := Layer(project := Project(project.root), place)).hooks_may_write_index:
                LayerWriter(layer).save_index()
            if place.policy.shared:
                os.makedirs(place.path(SET_UP), exist_ok=True)
        report.merge_driver = place.shown == MEMORY and git_setup.set_up_driver(project)
    if options.scope == "user":
        with files.about(project.personal.shown):
            make_own_folder(project.personal.folder)  # With it, every project has a private memory.
    keep_whole(project)
    registration.record_python()
    for host in options.hosts:
        try:
            report.hooks.append(registration.register(project, HOSTS[host], options.scope, private=options.private))
        except Problem as problem:
            report.problems.append(problem)
    return report


def _place_to_set_up(project: Project, options: Options) -> MemoryFolder:
    [team, *_] = project.teams or [MemoryFolder(TEAM, os.path.normpath(project.path(MEMORY)), MEMORY, project.root)]
    if options.private and project.root != home():
        return project.private
    if options.scope == "user" and (options.source or options.update or not team.exists):
        return project.personal
    applied = (one for one in (team, project.private, project.personal) if options.update and read_record(one)[1])
    return next(applied, team)


def _language(project: Project, asked: str, roots: list[str]) -> str:
    if asked:
        require_language(asked, roots)
    stated = (read_settings(project, folder).stated.get("language") for folder in (project.main, project.personal))
    templates = Templates(asked or next(filter(None, stated), locale_language(roots)), roots)
    starter.render(templates, starter.project_files(templates) + starter.starter_tree(templates), Config())
    return templates.language


def _made_and_locked(place: MemoryFolder) -> AbstractContextManager[None]:
    for note_type in TYPES if place.policy.shared else ():
        with files.about(place.named(note_type)):
            if not is_direct(place.path(note_type)):
                raise Problem("symlink")
            os.makedirs(place.path(note_type), exist_ok=True)
    return locked(place, WAIT_SECONDS[USER], for_init=True)


def _write_starter(
    written: Written, project: Project, place: MemoryFolder, language: str, options: Options, with_tree: bool
) -> None:
    """Without a team layer, the tree lives in the private one."""
    writer = StarterFiles(place, Templates(language, project.template_roots))
    writer.written = written
    if place.policy.shared:
        writer.everything(with_tree)
        return
    is_first = place == project.personal or not project.teams
    writer.configure({"language": language} if options.language or (is_first and language != ENGLISH) else {})
    if with_tree and place == project.main and (place.tree_folder()[0] == "none" or writer.record):
        writer.tree(writer.config())
        writer.save_record()


def set_reader(project: Project, setting: str) -> None:
    with locked(project.personal, WAIT_SECONDS[USER]), files.about(project.personal.named(CONFIG)):
        change_config(project.personal.path(CONFIG), {"reader": setting})


def uninstall(project: Project, hosts: list[str], asked_scope: str) -> Report:
    """What is committed is the team's, and goes only when it is named."""
    report, scopes = Report(project.root), [asked_scope] if asked_scope else ["local", "team"]
    if asked_scope != "user" and (found := project.repository.problems()):
        raise found[0]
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
