"""See and change the topic tree."""

from typing import Annotated, Any

import typer
from rich.text import Text
from rich.tree import Tree

from leafnote.commands import console
from leafnote.commands.console import InLayer, Json, LeafPath, NoteName, report, say
from leafnote.commands.drawing import draw, text
from leafnote.memory.memory import Memory
from leafnote.memory.new_note import clean

app = typer.Typer()
leaf_app = typer.Typer(no_args_is_help=True)
app.add_typer(leaf_app, name="leaf")


@app.command()
def tree(
    grow: Annotated[bool, typer.Option("--grow")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
    as_json: Json = False,
) -> None:
    if grow:
        _grow(console.memory(), yes, as_json)
        return
    outline = _outline(memory := console.memory())
    if as_json:
        console.print_json(outline)
    else:
        draw(_drawing(outline))
    for problem in memory.main.tree.problems():
        console.complain(problem)


def _grow(memory: Memory, is_agreed: bool, as_json: bool) -> None:
    from leafnote.capture.growing import apply_leaves, propose_leaves  # It imports pydantic.

    grown = propose_leaves(memory)
    if not as_json:
        for leaf in grown:
            console.line(leaf.path, "green")
            console.line(say("grown_leaf", label=leaf.label, names=", ".join(leaf.notes)))
        if grown and memory.project.main.policy.shared:
            console.warn("grown_is_shared", folder=memory.main.tree.shown)
        is_agreed |= bool(grown) and console.is_terminal() and not is_agreed and typer.confirm(say("grown_ask"))
    if is_written := is_agreed and bool(grown):
        apply_leaves(memory, grown)
    key = "grown" if is_written else "grown_needs_yes" if grown else "grown_nothing"
    report(key, as_json, leaves=[leaf.model_dump() for leaf in grown], written=is_written)


def _outline(memory: Memory) -> dict[str, Any]:
    """The tree, with the notes of every layer."""
    tree = memory.main.tree
    members: dict[str, list[str]] = {path: [] for path in tree.leaves}
    unassigned = []
    for note in memory.notes:
        paths = [path for path in memory.leaves_of(note) if path in members]
        unassigned += [] if paths else [note.id]
        for path in paths:
            members[path].append(note.id)
    return {
        "origin": tree.origin,
        "folder": tree.shown,
        "leaves": [
            {"path": path, "in_core": path in tree.core, "label": tree.leaves[path].label, "notes": names}
            for path, names in members.items()
        ],
        "unassigned": unassigned,
        "standing": [note.id for note in memory.notes if note.always],
    }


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


@leaf_app.command("add")
def add_leaf(
    path: str, label: str, core: Annotated[bool, typer.Option("--core")] = False, as_json: Json = False
) -> None:
    with console.memory().changing_tree() as writer:
        leaf = writer.add(path, clean(label), core)
    report("leaf_added", as_json, path=leaf.path, in_core=core)


@leaf_app.command("move")
def move_leaf(path: LeafPath, new_path: str, as_json: Json = False) -> None:
    report("leaf_moved", as_json, old=path, path=console.memory().move_leaf(path, new_path))


@leaf_app.command("remove")
def remove_leaf(path: LeafPath, as_json: Json = False) -> None:
    """Its notes stay, and are still found."""
    memory = console.memory()
    with memory.changing_tree() as writer:
        leaf = writer.tree.find(path)
        orphans = [note.name for note in memory.main.notes if writer.tree.leaves_of(note.name) == [leaf.path]]
        writer.remove(leaf)
    report("leaf_removed", as_json, path=path, unassigned=orphans)


@leaf_app.command("core")
def set_core(path: LeafPath, on: Annotated[bool, typer.Option("--on/--off")] = True, as_json: Json = False) -> None:
    with console.memory().changing_tree() as writer:
        writer.set_core(writer.tree.find(path), on)
    report("leaf_core", as_json, path=path, in_core=on)


@app.command()
def assign(
    name: NoteName,
    leaves: Annotated[list[str], typer.Argument(autocompletion=console.complete_leaf)],
    add: Annotated[bool, typer.Option("--add")] = False,
    layer: InLayer = None,
    as_json: Json = False,
) -> None:
    report("assigned", as_json, name=name, leaves=console.memory().assign(name, leaves, add, layer or ""))
