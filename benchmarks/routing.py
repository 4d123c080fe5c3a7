"""Routing quality beside plain FTS5 BM25: `python -m benchmarks.routing [FOLDER...] [--locomo DIR]`.

A folder holds projects as JSON files; `data/routing/README.md` describes them, and docs/routing.md the measures.
"""

import argparse
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.sweep import add_sweep_option, each_value
from leafnote.cache import postings
from leafnote.cache.terms import TermIndex
from leafnote.recall.gate import MOST_NOTES, decide
from leafnote.recall.scoring import score
from leafnote.text.terms import bigrams

DATA = Path(__file__).parent / "data" / "routing"
KINDS = ("literal", "paraphrase", "cross-language", "long")

Project = dict[str, Any]


class Answer(NamedTuple):
    """The names of the notes that a router sends whole, sends in any form, and ranks before any threshold."""

    whole: list[str]
    shown: list[str]
    ranked: list[str]


Router = Callable[[str], Answer]
RouterMaker = Callable[[Project, bool], Router]


def read_projects(folder: Path) -> list[Project]:
    return [json.loads(path.read_text("utf-8")) for path in sorted(folder.glob("*.json"))]


def core_of(project: Project) -> tuple[frozenset[str], frozenset[str]]:
    """The core leaves and their notes. A session has them from its start, so no router is asked to find them."""
    leaves = frozenset(leaf["path"] for leaf in project["leaves"] if leaf["in_core"])
    return leaves, frozenset(note["name"] for note in project["notes"] if leaves.intersection(note["leaves"]))


def compile_project(project: Project, cues: bool, language: str = "") -> TermIndex:
    index = TermIndex.in_memory(language)
    with index.batch():
        for note in project["notes"]:
            own_cues = note["cues"] if cues else []
            postings.put_note(index, note["name"], note["description"], note["tags"], own_cues, note["body"])
        for leaf in project["leaves"]:
            postings.put_leaf(index, leaf["path"], leaf["label"])
    index.assign({note["name"]: note["leaves"] for note in project["notes"]})
    return index


def leafnote_router(project: Project, cues: bool, language: str = "") -> Router:
    index = compile_project(project, cues, language)
    core_leaves, core_notes = core_of(project)

    def route(prompt: str) -> Answer:
        notes = decide(score(index, prompt, skip=core_notes), core_leaves).notes
        whole = [note.name for note in notes if note.form == "whole"]
        return Answer(whole, [note.name for note in notes if note.form], [note.name for note in notes])

    return route


def fts5_router(project: Project, cues: bool) -> Router:
    """The baseline: Porter stems and Chinese bigrams, and the best five matches, all sent whole."""
    db = sqlite3.connect(":memory:")
    db.execute("CREATE VIRTUAL TABLE notes USING fts5(name UNINDEXED, text, tokenize = 'porter unicode61')")
    _, core_notes = core_of(project)
    for note in project["notes"]:
        if note["name"] not in core_notes:
            fields = [note["name"], note["description"], *note["tags"], *(note["cues"] if cues else []), note["body"]]
            db.execute("INSERT INTO notes VALUES (?, ?)", (note["name"], " ".join(_tokens(" ".join(fields)))))

    def route(prompt: str) -> Answer:
        query = " OR ".join(f'"{token}"' for token in dict.fromkeys(_tokens(prompt))) or '""'
        rows = db.execute("SELECT name FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT ?", (query, MOST_NOTES))
        names = [name for (name,) in rows]
        return Answer(names, names, names)

    return route


def _tokens(text: str) -> list[str]:
    runs = re.findall(r"[a-z0-9]+|[\u4e00-\u9fff]+", text.lower())
    return [token for run in runs for token in ([run] if run.isascii() else bigrams(run))]


ROUTERS: dict[str, RouterMaker] = {"leafnote": leafnote_router, "FTS5 BM25": fts5_router}


def measure(projects: Iterable[Project], make_router: RouterMaker, cues: bool) -> dict[str, float]:
    """Each measure, pooled over the projects' prompts."""
    hits: Counter[str] = Counter()
    chances: Counter[str] = Counter()
    for project in projects:
        route = make_router(project, cues)
        for case in project["prompts"]:
            for name, (got, of) in _outcomes(case, route(case["prompt"])).items():
                hits[name] += got
                chances[name] += of
    return {name: hits[name] / count for name, count in chances.items() if count}


def _outcomes(case: dict[str, Any], answer: Answer) -> dict[str, tuple[int, int]]:
    needed = set(case["expect"])
    if needed:
        shown = len(needed.intersection(answer.shown)), len(needed)
        whole = len(needed.intersection(answer.whole)), len(needed)
        outcomes = {"whole": whole, "shown": shown, case["kind"]: shown}
    else:
        outcomes = {"quiet": (not answer.whole, 1), "silent": (not answer.shown, 1)}
    return outcomes | {"precision": (len(needed.union(case["allow"]).intersection(answer.whole)), len(answer.whole))}


def recall_at_5(projects: Iterable[Project], make_router: RouterMaker) -> float:
    """The mean share of a question's needed notes that rank among the best five."""
    recalls = []
    for project in projects:
        route = make_router(project, False)
        for case in project["prompts"]:
            needed = set(case["expect"])
            recalls.append(len(needed.intersection(route(case["prompt"]).ranked[:5])) / len(needed))
    return sum(recalls) / len(recalls)


def table(projects: list[Project]) -> str:
    """Every router without and with cues, as a Markdown table."""
    columns = ("whole", "shown", "precision", "quiet", "silent", *KINDS)
    rows = [["router".ljust(20), *columns], ["-" * 20, *("-" * len(column) for column in columns)]]
    for name, make_router in ROUTERS.items():
        for cues in (False, True):
            figures = measure(projects, make_router, cues)
            cells = [(f"{figures[column]:.2f}" if column in figures else "").rjust(len(column)) for column in columns]
            rows.append([f"{name}, {'cues' if cues else 'no cues'}".ljust(20), *cells])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.routing", description="Measure routing quality.")
    parser.add_argument("folders", nargs="*", type=Path, metavar="FOLDER", help="default: each bundled folder")
    parser.add_argument("--locomo", type=Path, metavar="DIR", help="LoCoMo conversations, as projects")
    add_sweep_option(parser)
    options = parser.parse_args(argv)
    folders = options.folders or sorted(path for path in DATA.iterdir() if path.is_dir())
    for folder in filter(None, [*folders, options.locomo]):
        if not any(folder.glob("*.json")):
            parser.error(f"{folder} holds no project (*.json)")
    for _ in each_value(options.sweep):
        report(folders, options.locomo)


def report(folders: list[Path], locomo: Path | None) -> None:
    for folder in folders:
        projects = read_projects(folder)
        prompts = sum(len(project["prompts"]) for project in projects)
        print(f"Routing, {folder.name}: {len(projects)} projects, {prompts} prompts\n\n{table(projects)}\n")
    if locomo:
        conversations = read_projects(locomo)
        for name, make_router in ROUTERS.items():
            print(f"LoCoMo recall@5, {name}: {recall_at_5(conversations, make_router):.3f}")


if __name__ == "__main__":
    main()
