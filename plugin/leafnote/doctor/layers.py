"""Checks of the layers and the rule files as a whole."""

import os
from collections.abc import Iterator

from leafnote.doctor.finding import Finding
from leafnote.problem import Problem
from leafnote.sources.memory_folder import MEMORY, PRIVATE_WITHOUT_GIT
from leafnote.store.stack import Stack
from leafnote.vocabulary import PRIVATE, RULES


def check_layers(stack: Stack) -> Iterator[Finding]:
    project = stack.project
    yield from (Finding(problem, is_error=True, layer=PRIVATE) for problem in stack.mute_problems)
    yield from (Finding(problem, layer=RULES) for problem in stack.rules.unreadable.values())
    for note, other in stack.shadowed():
        yield Finding(
            Problem("shadowed", file=note.path, other=other.path, name=note.name, layer=note.layer), layer=note.layer
        )
    # It is not read, since in a repository it could have come with a clone.
    early = os.path.join(project.top, MEMORY, PRIVATE_WITHOUT_GIT)
    if project.repository.top and os.path.isdir(early):
        yield Finding(
            Problem("private_from_before_git", file=project.shown(early), folder=project.private.shown), layer=PRIVATE
        )
