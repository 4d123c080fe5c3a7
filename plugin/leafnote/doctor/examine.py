"""Run every check, and apply the fixes."""

from leafnote.doctor import hooks, notes, structure, tree
from leafnote.doctor.finding import Finding, Fix
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.store.note_writer import NoteWriter, writing
from leafnote.store.snapshot import Snapshot
from leafnote.wording.templates import Templates


def examine(project: Project) -> list[Finding]:
    """Errors first."""
    return _findings(Snapshot(project))


def _findings(snapshot: Snapshot) -> list[Finding]:
    templates = Templates.for_person(snapshot.project)
    templates.check_overrides()
    findings = [
        *structure.check_files(snapshot),
        *tree.check_tree(snapshot.tree),
        *structure.check_index(snapshot),
        *structure.check_secrets(snapshot),
        *structure.check_triggers(snapshot),
        *structure.check_leftovers(snapshot),
        *(finding for note in snapshot.notes for finding in notes.check_note(snapshot, note)),
        *notes.check_duplicates(snapshot, templates),
        *notes.check_caps(snapshot),
        *notes.check_pointers(snapshot),
        *notes.check_strays(snapshot),
        *hooks.check_hooks(snapshot),
        *(Finding(problem, is_error=True) for problem in templates.problems),
    ]
    return sorted(findings, key=lambda finding: not finding.is_error)


def mend(project: Project) -> list[Finding]:
    """Apply the safe fixes, and return the findings that they mended."""
    with writing(project) as writer:
        findings = _findings(writer.snapshot)
        # Many findings may share one fix.
        fixes = dict.fromkeys(finding.fix for finding in findings if finding.fix)
        done = {fix for fix in fixes if _succeeds(fix, writer)}
    return [finding for finding in findings if finding.fix in done]


def _succeeds(fix: Fix, writer: NoteWriter) -> bool:
    try:
        fix(writer)
    except Problem as problem:
        if problem.key == "system":
            raise
        return False  # Another finding is in its way, and both are reported again.
    return True
