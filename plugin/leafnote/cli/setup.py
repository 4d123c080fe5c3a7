"""`init`, `uninstall`, `demo`, `guide`, and the commands that hosts and git run."""

from dataclasses import asdict
from enum import StrEnum
from importlib.metadata import version as installed_version
from typing import Annotated

import typer
from rich.panel import Panel

from leafnote import launcher
from leafnote.actions.merge_driver import merge_files
from leafnote.cli import console
from leafnote.cli.console import Json, tell
from leafnote.cli.hosts import tell_registered, tell_unregistered
from leafnote.demo import play
from leafnote.events.run import run_hook
from leafnote.hosts import HOSTS, auto_memory
from leafnote.languages import require_language, template_roots
from leafnote.setup import install
from leafnote.wording.templates import Templates

app = typer.Typer()

HostOrNone = StrEnum("HostOrNone", [*HOSTS, "none"])  # type: ignore[misc]


class Scope(StrEnum):
    local = "local"
    team = "team"
    user = "user"


class Guide(StrEnum):
    remember = "remember"
    review = "review"
    grow_tree = "grow-tree"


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
    if as_json:
        _finish_as_json(report)
        return
    for key, paths in asdict(report.files).items():
        for path in paths:
            tell(f"file_{key}", path=path)
    if report.merge_driver:
        tell("merge_driver")
    for registration in report.hooks:
        tell_registered(project, registration)
    if "claude" in hosts and auto_memory.auto_memory_is_on(project):
        tell(
            "auto_memory", count=auto_memory.auto_memory_files(project), folder=auto_memory.auto_memory_folder(project)
        )
    _fail_on_problems(report)
    if private:
        tell("ready_private", folder=project.private.shown)
    tell("ready", root=report.root, hooks=bool(report.hooks))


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


def _finish_as_json(report: install.Report) -> None:
    console.print_json(report.shape(console.templates()))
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
            shown = console.text(scene.context or words("demo.nothing"))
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
