"""`init`, `uninstall`, `demo`, `guide`, and the commands that hosts and git run."""

import os
import sys
from dataclasses import asdict, dataclass
from enum import StrEnum
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Annotated

import typer
from rich.panel import Panel

from leafnote.cache.opening import open_memory
from leafnote.capture.history import count_past_sessions
from leafnote.commands import console, install
from leafnote.commands.console import Json, say, tell, warn
from leafnote.commands.demo import play
from leafnote.commands.drawing import draw, text
from leafnote.commands.learn import learn
from leafnote.hooks.run import run_hook
from leafnote.hosts import HOSTS, auto_memory
from leafnote.hosts.host import BLOCK, MAIN, OWN
from leafnote.hosts.registration import Registration, active_plugins, registrations
from leafnote.hosts.settings import ALLOWED
from leafnote.memory.index import Index, merge_index
from leafnote.memory.layer import read_settings
from leafnote.memory.places import CONFIG, PRIVATE
from leafnote.memory.project import Project
from leafnote.memory.template import KEPT
from leafnote.memory.tree import merge_assignments, read_assignments
from leafnote.memory.tree_writer import dump_assignments
from leafnote.problem import Problem
from leafnote.system import files, launcher
from leafnote.system.disk import home
from leafnote.system.git import Repository
from leafnote.text.languages import BUNDLED, ENGLISH, other_language, require_language
from leafnote.text.plain import some_names
from leafnote.text.wording import Templates

app = typer.Typer()

DEMO_LINES = 30  # Of what the model gets in one scene.

HostOrNone = StrEnum("HostOrNone", [*HOSTS, "none"])  # type: ignore[misc]


COUNTING_SECONDS = 1.5


@dataclass
class Findings:
    rule_files: list[str]
    rule_sections: int
    sessions: int | None  # None where the hosts' histories are too large to count in a moment.
    auto_memory_files: int
    auto_memory_folder: str
    auto_memory_is_on: bool


class Scope(StrEnum):
    local = "local"
    team = "team"
    user = "user"


class Reader(StrEnum):
    host = "host"
    off = "off"


class Guide(StrEnum):
    remember = "remember"
    review = "review"
    grow_tree = "grow-tree"
    learn = "learn"


@app.command()
def init(
    lang: Annotated[str | None, typer.Option(metavar="LANG")] = None,
    host: Annotated[list[HostOrNone] | None, typer.Option()] = None,
    scope: Scope = Scope.local,
    private: Annotated[bool, typer.Option("--private")] = False,
    templates: Annotated[str | None, typer.Option(metavar="SOURCE")] = None,
    update: Annotated[bool, typer.Option("--update")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run")] = False,
    reader: Reader | None = None,
    as_json: Json = False,
) -> None:
    project = install.project_to_set_up(".")
    hosts = _hosts(host, [] if update else install.usual_hosts(project))
    # Adding a host to a private setup must not put files into someone else's repository.
    private = private or (bool(host and hosts) and scope != Scope.team and install.is_private_only(project))
    if (dry_run or overwrite) and not (update or templates):
        raise typer.BadParameter(say("dry_run_what"))
    options = install.Options(lang or "", hosts, scope.value, private, templates or "", update, overwrite, dry_run)
    report = install.init(project, options)
    if reader and not dry_run:
        install.set_reader(project, reader.value)
    console.templates.cache_clear()
    found = None if report.root == home() or update or dry_run else look_around(report.root)
    if as_json:
        _finish_as_json(report, found=found and asdict(found))
        return
    for key, paths in report.files.each_once().items():
        for path in (path for path in paths if path not in {step.file for step in report.template}):
            tell(f"file_{key}", path=path)
    for step in report.template:
        (warn if step.action == KEPT else tell)(f"template_{step.action}", path=step.file, keys=", ".join(step.keys))
    if report.merge_driver:
        tell("merge_driver")
    for registration in report.hooks:
        tell_registered(project, registration)
    _fail_on_problems(report)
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


def _offer_reader(project: Project, chosen: Reader | None) -> None:
    """A person is asked once. Their answer stands in their personal config from then on."""
    if not chosen and not any("reader" in read_settings(project, folder).stated for folder in project.folders):
        console.line("\n" + say("reader_offer"))
        if not console.is_terminal():
            tell("reader_command")
            return
        chosen = Reader.host if typer.confirm(say("reader_ask"), default=True) else Reader.off
        install.set_reader(project, chosen.value)
    if chosen:
        tell(f"reader_{chosen.value}", file=project.personal.named(CONFIG))


def _tell_found(found: Findings) -> None:
    if found.rule_sections or found.sessions != 0 or found.auto_memory_files:
        console.line(f"\n{console.say('found')}", "bold")
    if found.rule_sections:
        tell("found_rules", count=found.rule_sections, files=some_names(found.rule_files, 3))
    if found.sessions != 0:
        tell("found_sessions" if found.sessions else "found_large_history", count=found.sessions)
    if count := found.auto_memory_files:
        tell("found_auto_memory", count=count, folder=found.auto_memory_folder, is_on=found.auto_memory_is_on)


def _hosts(given: list[HostOrNone] | None, default: list[str]) -> list[str]:
    return list(dict.fromkeys(name.value for name in given if name != "none")) if given else default


@app.command()
def uninstall(
    host: Annotated[list[HostOrNone] | None, typer.Option()] = None, scope: Scope | None = None, as_json: Json = False
) -> None:
    project = install.project_to_set_up(".")
    report = install.uninstall(project, _hosts(host, list(HOSTS)), scope or "")
    if as_json:
        _finish_as_json(report)
        return
    tell_unregistered(project, report.hooks)
    if report.merge_driver:
        tell("merge_driver_removed")
    _fail_on_problems(report)
    tell("uninstalled" if report.hooks else "nothing_registered")


def _finish_as_json(report: install.Report, **more: object) -> None:
    console.print_json(report.shape(console.templates()) | more)
    raise typer.Exit(bool(report.problems))


def _fail_on_problems(report: install.Report) -> None:
    for problem in report.problems:
        console.complain(problem)
    if report.problems:
        raise typer.Exit(1)


@app.command()
def demo(lang: Annotated[str | None, typer.Option(metavar="LANG")] = None, as_json: Json = False) -> None:
    if lang:
        require_language(lang, BUNDLED)
    words = Templates(lang or console.templates().language, BUNDLED)
    if as_json:
        console.print_json([asdict(scene) for scene in play(words)])
        return
    for number, scene in enumerate(play(words), 1):
        console.line(f"\n{number}. {scene.title}", "bold")
        if scene.said:
            console.line(scene.said if scene.said.startswith("$") else f"> {scene.said}", "cyan")
        if scene.context or not scene.message:
            lines = (scene.context or words("demo.nothing")).split("\n")
            if (more := len(lines) - DEMO_LINES) > 1:
                lines[DEMO_LINES:] = [words("demo.lines_left_out", count=more)]
            shown = text("\n".join(lines))
            draw(Panel(shown, title=words("demo.model_gets"), title_align="left", border_style="dim"))
        if scene.message:
            console.line(scene.message, "green")
    console.line("\n" + words("demo.next"))


@app.command()
def guide(topic: Guide) -> None:
    console.line(console.templates().render_file(f"skills/{topic.value}.md", leafnote=launcher.agent_command()))


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def hook(context: typer.Context) -> None:
    """`entry` runs a hook without loading Typer. It stands here for the help."""
    run_hook(context.args)


@app.command(hidden=True)
def merge_driver(base: str, ours: str, theirs: str) -> None:
    merge_files(base, ours, theirs)


def tell_registered(project: Project, registration: Registration) -> None:
    host = HOSTS[registration.host]
    if host.layout == BLOCK:
        _line("block_written", file=registration.file, changed=registration.changed)
        return
    tell("registered" if registration.changed else "registered_already", **asdict(registration))
    if registration.doubled:
        warn("doubled", file=registration.file)
    if not registration.changed:
        return
    if host.allow_list:
        tell("allowed", commands=", ".join(f"leafnote {name}" for name in ALLOWED))
    if registration.portable and not launcher.on_path():
        warn("portable_needs_path")
    if registration.scope == "local" and Repository(project.root).top:
        if host.in_worktree == OWN:
            tell("worktrees", host=host.name)
        elif host.in_worktree == MAIN:
            _line("worktree_needs_folder", host=host.name, folder=host.team_file.rpartition("/")[0])
    _line(f"trust_{host.name}", "yellow")


def tell_unregistered(project: Project, removed: list[Registration]) -> None:
    """What was removed, and what still runs."""
    for registration in removed:
        if HOSTS[registration.host].layout == BLOCK:
            _line("block_removed", file=registration.file)
        else:
            tell("unregistered", **asdict(registration))
    for left in registrations(project):
        warn("still_registered", **asdict(left))
    for host, plugin in active_plugins(project):
        _line("plugin_active", "yellow", host=host.name, command=f"{host.plugin_removal} {launcher.shell_word(plugin)}")


def _line(key: str, style: str = "", /, **values: object) -> None:
    console.line(console.templates()(f"hosts.{key}", **values), style)


def look_around(root: str) -> Findings:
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


def merge_files(base: str, ours: str, theirs: str) -> None:
    """Leave the result in `ours`, as git expects. If a side cannot be read, `ours` is not touched."""
    with files.about(ours):
        written = [files.read_text(os.path.realpath(path)) for path in (base, ours, theirs)]
        texts = [files.unix_lines(text) for text in written]
        if any(text.lstrip().startswith("{") for text in texts):
            merged = dump_assignments(merge_assignments(*map(read_assignments, texts)))
        else:
            merged = merge_index(*texts)
            was, kept, other = (Index(text) for text in (texts[0], merged, texts[2]))
            for file in other.files():
                if kept.entry_text(file) != (words := other.entry_text(file)) != was.entry_text(file):
                    console.complain(Problem("reworded_twice", file=file, words=words.strip()))
        files.write_text(os.path.realpath(ours), files.with_line_ends_of(written[1], merged))


@app.command()
def mcp() -> None:
    if not find_spec("mcp"):
        raise Problem("no_mcp", python=launcher.shell_word(sys.executable))
    from leafnote.commands.mcp import serve

    serve(console.templates())
