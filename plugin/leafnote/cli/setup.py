"""`init`, `uninstall`, `demo`, `guide`, and the commands that hosts and git run."""

from dataclasses import asdict
from enum import StrEnum
from importlib.metadata import version as installed_version
from typing import Annotated

import typer
from rich.panel import Panel

from leafnote import launcher
from leafnote.actions.first_day import Findings, look_around
from leafnote.actions.merge_driver import merge_files
from leafnote.cli import console
from leafnote.cli.console import Json, tell
from leafnote.cli.hosts import tell_registered, tell_unregistered
from leafnote.demo import play
from leafnote.disk import home
from leafnote.events.run import run_hook
from leafnote.hosts import HOSTS
from leafnote.languages import require_language, template_roots
from leafnote.setup import install
from leafnote.text.plain import some_names
from leafnote.wording.templates import Templates

app = typer.Typer()

DEMO_LINES = 30  # Of what the model gets in one scene.

HostOrNone = StrEnum("HostOrNone", [*HOSTS, "none"])  # type: ignore[misc]


class Scope(StrEnum):
    local = "local"
    team = "team"
    user = "user"


class Guide(StrEnum):
    remember = "remember"
    review = "review"
    grow_tree = "grow-tree"
    learn = "learn"


def _print_version(asked: bool) -> None:
    if asked:
        console.line(f"leafnote {installed_version('leafnote')}")
        raise typer.Exit


def main_options(version: Annotated[bool, typer.Option("--version", callback=_print_version)] = False) -> None:
    pass


@app.command()
def init(
    lang: Annotated[str | None, typer.Option(metavar="LANG")] = None,
    host: Annotated[list[HostOrNone] | None, typer.Option()] = None,
    scope: Scope = Scope.local,
    private: Annotated[bool, typer.Option("--private")] = False,
    templates: Annotated[str | None, typer.Option(metavar="DIR")] = None,
    as_json: Json = False,
) -> None:
    project = install.project_to_set_up(".")
    hosts = _hosts(host, install.usual_hosts(project))
    # Adding a host to a private setup must not put files into someone else's repository.
    private = private or (bool(host and hosts) and scope != Scope.team and install.is_private_only(project))
    report = install.init(project, lang, hosts, scope.value, templates, private)
    console.templates.cache_clear()
    found = None if report.root == home() else look_around(report.root)
    if as_json:
        _finish_as_json(report, found=found and asdict(found))
        return
    for key, paths in asdict(report.files).items():
        for path in paths:
            tell(f"file_{key}", path=path)
    if report.merge_driver:
        tell("merge_driver")
    for registration in report.hooks:
        tell_registered(project, registration)
    _fail_on_problems(report)
    if private:
        tell("ready_private", folder=project.private.shown, shared=any(team.exists for team in project.teams))
    tell("ready", root=report.root, hooks=bool(report.hooks))
    if found:
        _tell_found(found)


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
    report = install.uninstall(project, _hosts(host, list(HOSTS)), [scope.value] if scope else ["local", "team"])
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
        require_language(lang, template_roots(None))
    words = Templates(lang or console.templates().language, template_roots(None))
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
            shown = console.text("\n".join(lines))
            console.draw(Panel(shown, title=words("demo.model_gets"), title_align="left", border_style="dim"))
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
