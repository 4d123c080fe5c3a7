"""Compile the triggers, so that the tool hook needs no library. `doctor` names the patterns that are not valid."""

from contextlib import suppress

from leafnote.cache.records import NOTE, RULE, CommandTrigger, PathTrigger
from leafnote.disk import relative
from leafnote.formats.note import Note
from leafnote.problem import Problem
from leafnote.store.lifecycle import has_triggers
from leafnote.store.stack import Stack
from leafnote.triggers.matching import PathPattern
from leafnote.triggers.patterns import command_pattern, path_pattern


def command_triggers(stack: Stack) -> list[CommandTrigger]:
    found = []
    for note in filter(has_triggers, stack.in_force):
        for written in note.commands:
            with suppress(Problem):
                found.append(CommandTrigger(note.ref, command_pattern(written)))
    return found


def path_triggers(stack: Stack) -> list[PathTrigger]:
    top = stack.project.top
    found = [
        PathTrigger(NOTE, [note.ref], _patterns(note, top))
        for note in stack.in_force
        if note.paths and has_triggers(note)
    ]
    by_file: dict[str, PathTrigger] = {}
    for section in (section for section in stack.sections if section.paths):
        if section.file not in by_file:
            by_file[section.file] = PathTrigger(RULE, [], _patterns(section, top))
        by_file[section.file].names.append(section.ref)
    return [*found, *by_file.values()]


def _patterns(note: Note, top: str) -> list[PathPattern]:
    found, folder = [], note.governs or relative(note.place.base, top)
    for written in note.paths:
        with suppress(Problem):
            found.append(path_pattern(written, folder))
    return found
