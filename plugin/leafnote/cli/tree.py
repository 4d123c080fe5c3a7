"""See and change the topic tree."""

from typing import Annotated, Any

import typer
from rich.text import Text
from rich.tree import Tree

from leafnote.actions import leaves as actions
from leafnote.cli import console
from leafnote.cli.console import InLayer, Json, LeafPath, NoteName, say, tell, text
from leafnote.store.stack import Stack

app = typer.Typer()
leaf_app = typer.Typer(no_args_is_help=True)
app.add_typer(leaf_app, name="leaf")


@app.command()
def tree(as_json: Json = False) -> None:
    stack = Stack(console.project())
    outline = actions.outline(stack)
    if as_json:
        console.print_json(outline)
    else:
        console.draw(_drawing(outline))
    for problem in stack.main.tree.problems():
        console.complain(problem)


def _drawing(outline: dict[str, Any]) -> Tree:
    def named(name: str) -> Text:
        return text(name) + text(f" {say('standing_mark')}" if name in outline["standing"] else "", "yellow")

    root = Tree(text(say(f"tree_{outline['origin']}", folder=outline["folder"]), "bold"))
    members = {leaf["path"]: set(leaf["notes"]) for leaf in outline["leaves"]}
    for leaf in outline["leaves"]:
        mark = f" {say('core_mark')}" if leaf["in_core"] else ""
        branch = root.add(text(leaf["path"], "green") + text(mark, "yellow"))
        for name in leaf["notes"]:
            others = ", ".join(
                one["path"] for one in outline["leaves"] if one is not leaf and name in members[one["path"]]
            )
            branch.add(named(name) + text(f" {say('also_in', leaves=others)}" if others else "", "dim"))
    if outline["unassigned"]:
        branch = root.add(text(say("unassigned"), "yellow"))
        for name in outline["unassigned"]:
            branch.add(named(name))
    return root


def _report(key: str, as_json: bool, **values: object) -> None:
    if as_json:
        console.print_json(values)
    else:
        tell(key, **values)


@leaf_app.command("add")
def add_leaf(
    path: str,
    label: str,
    core: Annotated[bool, typer.Option("--core")] = False,
    as_json: Json = False,
) -> None:
    _report("leaf_added", as_json, path=actions.add_leaf(console.project(), path, label, core), in_core=core)


@leaf_app.command("move")
def move_leaf(path: LeafPath, new_path: str, as_json: Json = False) -> None:
    _report("leaf_moved", as_json, old=path, path=actions.move_leaf(console.project(), path, new_path))


@leaf_app.command("remove")
def remove_leaf(path: LeafPath, as_json: Json = False) -> None:
    _report("leaf_removed", as_json, path=path, unassigned=actions.remove_leaf(console.project(), path))


@leaf_app.command("core")
def set_core(path: LeafPath, on: Annotated[bool, typer.Option("--on/--off")] = True, as_json: Json = False) -> None:
    actions.set_core(console.project(), path, on)
    _report("leaf_core", as_json, path=path, in_core=on)


@app.command()
def assign(
    name: NoteName,
    leaves: Annotated[list[str], typer.Argument(autocompletion=console.complete_leaf)],
    add: Annotated[bool, typer.Option("--add")] = False,
    layer: InLayer = None,
    as_json: Json = False,
) -> None:
    _report("assigned", as_json, name=name, leaves=actions.assign(console.project(), name, leaves, add, layer or ""))
