"""`init`: set a memory up, register the hooks, and offer what comes next."""

import os
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from enum import StrEnum
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Annotated

import typer

from leafnote.cache.opening import open_memory
from leafnote.capture.history import count_past_sessions
from leafnote.commands import console
from leafnote.commands.console import Json, say, tell, warn
from leafnote.commands.hosts import Hosts, Report, Scope, chosen_hosts, project_to_set_up, tell_registered
from leafnote.commands.learn import learn
from leafnote.hosts import HOSTS, auto_memory, git_setup, registration
from leafnote.memory import starter, state
from leafnote.memory.config import Config, change_config
from leafnote.memory.contents import Contents
from leafnote.memory.keeping import keep_whole
from leafnote.memory.layer import Layer, read_settings
from leafnote.memory.memory import USER, WAIT_SECONDS
from leafnote.memory.places import CONFIG, MEMORY, PRIVATE, SET_UP, TEAM, TYPES, MemoryFolder
from leafnote.memory.project import Project
from leafnote.memory.starter import StarterFiles, Written
from leafnote.memory.template import (
    KEPT,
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
from leafnote.system.disk import home, is_direct, make_own_folder
from leafnote.text.languages import ENGLISH, locale_language, other_language, require_language
from leafnote.text.plain import some_names
from leafnote.text.wording import Templates

app = typer.Typer()

COUNTING_SECONDS = 1.5


class Reader(StrEnum):
    host = "host"
    off = "off"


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


@dataclass
class Findings:
    rule_files: list[str]
    rule_sections: int
    sessions: int | None  # None where the hosts' histories are too large to count in a moment.
    auto_memory_files: int
    auto_memory_folder: str
    auto_memory_is_on: bool


@app.command()
def init(
    lang: Annotated[str | None, typer.Option(metavar="LANG")] = None,
    host: Hosts = None,
    scope: Scope = Scope.local,
    private: Annotated[bool, typer.Option("--private")] = False,
    templates: Annotated[str | None, typer.Option(metavar="SOURCE")] = None,
    update: Annotated[bool, typer.Option("--update")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run")] = False,
    reader: Reader | None = None,
    as_json: Json = False,
) -> None:
    project = project_to_set_up()
    asks_more = lang or host or scope != Scope.local or private or templates or update or overwrite or dry_run
    if reader and not asks_more and (project.has_memory or project.root == home()):
        _set_reader_alone(project, reader, as_json)
        return
    hosts = chosen_hosts(host, [] if update else _usual_hosts(project))
    # Adding a host to a private setup must not put files into someone else's repository.
    private = private or (bool(host and hosts) and scope != Scope.team and _is_private_only(project))
    if (dry_run or overwrite) and not (update or templates):
        raise typer.BadParameter(say("dry_run_what"))
    options = Options(lang or "", hosts, scope.value, private, templates or "", update, overwrite, dry_run)
    report = _set_up(project, options)
    if reader and not dry_run:
        _set_reader(project, reader.value)
    console.templates.cache_clear()
    found = None if report.root == home() or update or dry_run else _look_around(report.root)
    if as_json:
        report.exit_with_json(found=found and asdict(found))
        return
    for key, paths in report.files.each_once().items():
        for path in (path for path in paths if path not in {step.file for step in report.template}):
            tell(f"file_{key}", path=path)
    for step in report.template:
        (warn if step.action == KEPT else tell)(f"template_{step.action}", path=step.file, keys=", ".join(step.keys))
    if report.merge_driver:
        tell("merge_driver")
    for registered in report.hooks:
        tell_registered(project, registered)
    report.exit_on_problems()
    if update or dry_run:
        tell("template_done", count=len(report.template), dry_run=dry_run)
        return
    if (name := other_language(lang or "")[1]) and console.templates().wording == ENGLISH:
        tell("english_wording", language=name)
    if private:
        tell("ready_private", folder=project.private.shown, shared=any(team.exists for team in project.teams))
    tell("ready_everywhere" if scope == Scope.user else "ready", root=report.root, hooks=bool(report.hooks))
    if found:
        _tell_found(found)
    _offer_reader(project, reader)
    if found and found.sessions != 0 and console.is_terminal() and typer.confirm(say("learn_now_ask"), default=True):
        learn()


def _is_private_only(project: Project) -> bool:
    """Whether `init --private` set the project up, and no team layer has come since."""
    return not project.teams and os.path.isdir(os.path.join(project.private.tree_folder()[1], "leaves"))


def _usual_hosts(project: Project) -> list[str]:
    """Where no host is named, `init` renews the hooks that the project has, and adds no other host's."""
    own = [found.host for found in registration.registrations(project) if found.scope != "user"]
    return list(dict.fromkeys(own + registration.left_in_main_checkout(project))) or ["claude"]


def _set_up(project: Project, options: Options) -> Report:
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
        language = _language(project, place, options.language, [*filter(None, [root]), *project.template_roots])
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
    if options.scope == "user":
        return project.personal
    applied = (one for one in (team, project.private, project.personal) if options.update and read_record(one)[1])
    return next(applied, team)


def _language(project: Project, place: MemoryFolder, asked: str, roots: list[str]) -> str:
    if asked:
        require_language(asked, roots)
    folders = (place if place.policy.everywhere else project.main, project.personal)
    stated = (read_settings(project, folder).stated.get("language") for folder in folders)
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


def _offer_reader(project: Project, chosen: Reader | None) -> None:
    """A person is asked once. Their answer stands in their personal config from then on."""
    if not chosen and not any("reader" in read_settings(project, folder).stated for folder in project.folders):
        console.line("\n" + say("reader_offer"))
        if not console.is_terminal():
            tell("reader_command")
            return
        chosen = Reader.host if typer.confirm(say("reader_ask"), default=True) else Reader.off
        _set_reader(project, chosen.value)
    if chosen:
        _tell_reader(project, chosen)


def _set_reader_alone(project: Project, chosen: Reader, as_json: bool) -> None:
    """The setting is the user's, so a project that has a memory is left as it is."""
    _set_reader(project, chosen.value)
    if as_json:
        Report(project.root).exit_with_json(found=None)
    _tell_reader(project, chosen)
    if project.root != home() and not (registration.registrations(project) or state.last_firings(project)):
        warn("status_no_hooks")


def _tell_reader(project: Project, chosen: Reader) -> None:
    tell(f"reader_{chosen.value}", file=project.personal.named(CONFIG))
    if (setting := Contents(Project(project.root)).config.reader) != chosen:
        warn("reader_outranked", is_on=setting != Reader.off)


def _set_reader(project: Project, setting: str) -> None:
    with locked(project.personal, WAIT_SECONDS[USER]), files.about(project.personal.named(CONFIG)):
        change_config(project.personal.path(CONFIG), {"reader": setting})


def _look_around(root: str) -> Findings:
    memory = open_memory(root, PRIVATE)
    project, sections = memory.project, memory.sections
    return Findings(
        list(dict.fromkeys(section.path for section in sections)),
        len(sections),
        _sessions(project),
        auto_memory.auto_memory_files(project),
        auto_memory.auto_memory_folder(project),
        auto_memory.auto_memory_is_on(project),
    )


def _sessions(project: Project) -> int | None:
    """The count only reads, so it is safe to leave it unfinished when the command ends."""
    answer: SimpleQueue[int] = SimpleQueue()
    Thread(target=lambda: answer.put(count_past_sessions(project)), daemon=True).start()
    try:
        return answer.get(timeout=COUNTING_SECONDS)
    except Empty:
        return None


def _tell_found(found: Findings) -> None:
    if found.rule_sections or found.sessions != 0 or found.auto_memory_files:
        console.line(f"\n{say('found')}", "bold")
    if found.rule_sections:
        tell("found_rules", count=found.rule_sections, files=some_names(found.rule_files, 3))
    if found.sessions != 0:
        tell("found_sessions" if found.sessions else "found_large_history", count=found.sessions)
    if count := found.auto_memory_files:
        tell("found_auto_memory", count=count, folder=found.auto_memory_folder, is_on=found.auto_memory_is_on)
