"""Run every check, and apply the fixes."""

from collections.abc import Iterator

from leafnote.compiler.fresh import NO_TERMS, refresh, with_cache
from leafnote.doctor import hooks, layers, notes, structure, tree, truth
from leafnote.doctor.finding import Finding, Fix
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Stack
from leafnote.wording.capture_phrases import capture_phrases
from leafnote.wording.templates import Templates


def examine(project: Project) -> list[Finding]:
    """Errors first."""
    stack, templates = Stack(project), Templates.for_person(project)
    templates.check_overrides()
    capture_phrases(templates)
    findings = [
        *(finding for snapshot in stack.snapshots for finding in _of_folder(snapshot)),
        *layers.check_layers(stack),
        *with_cache(project, lambda cache: list(truth.check_relations(refresh(cache, NO_TERMS), stack))),
        *hooks.check_hooks(stack.main),
        *(Finding(problem, is_error=True) for problem in templates.problems),
    ]
    return sorted(findings, key=lambda finding: not finding.is_error)


def _of_folder(snapshot: Snapshot) -> Iterator[Finding]:
    gone = with_cache(snapshot.project, lambda cache: list(truth.check_cited(refresh(cache, NO_TERMS), snapshot)))
    gone_paths = {str(finding.problem.values["target"]) for finding in gone}
    for finding in (
        *structure.check_files(snapshot),
        *tree.check_tree(snapshot.tree),
        *structure.check_index(snapshot),
        *structure.check_secrets(snapshot),
        *structure.check_triggers(snapshot, gone_paths),
        *structure.check_leftovers(snapshot),
        *(finding for note in snapshot.notes for finding in notes.check_note(snapshot, note)),
        *notes.check_caps(snapshot),
        *gone,
        *notes.check_pointers(snapshot, gone_paths),
        *notes.check_strays(snapshot),
    ):
        finding.layer = snapshot.folder.layer
        yield finding


def mend(project: Project) -> list[Finding]:
    """Apply the safe fixes, and return the findings that they mended."""
    mended = []
    for folder in (folder for folder in project.folders if folder.writable):
        with writing(project, folder) as writer:
            findings = list(_of_folder(writer.snapshot))
            findings += hooks.check_hooks(writer.snapshot) if folder is project.main else []
            # Many findings may share one fix.
            fixes = dict.fromkeys(finding.fix for finding in findings if finding.fix)
            done = {fix for fix in fixes if _succeeds(fix, writer)}
        mended += [finding for finding in findings if finding.fix in done]
    return mended


def _succeeds(fix: Fix, writer: NoteWriter) -> bool:
    try:
        fix(writer)
    except Problem as problem:
        if problem.key == "system":
            raise
        return False  # Another finding is in its way, and both are reported again.
    return True
