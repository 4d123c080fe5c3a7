"""What a project and its user have already, which `init` points out."""

from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread

from leafnote.actions.opening import open_project
from leafnote.actions.past_sessions import count_sessions
from leafnote.hosts import auto_memory
from leafnote.project import Project
from leafnote.store.stack import Stack
from leafnote.vocabulary import PRIVATE

COUNTING_SECONDS = 1.5


@dataclass
class Findings:
    rule_files: list[str]
    rule_sections: int
    sessions: int | None  # None where the hosts' histories are too large to count in a moment.
    auto_memory_files: int
    auto_memory_folder: str
    auto_memory_is_on: bool


def look_around(root: str) -> Findings:
    project = open_project(root, PRIVATE)
    sections = Stack(project).sections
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
    Thread(target=lambda: answer.put(count_sessions(project)), daemon=True).start()
    try:
        return answer.get(timeout=COUNTING_SECONDS)
    except Empty:
        return None
