"""Run every check, and apply the fixes."""

from leafnote.actions.curate import writing
from leafnote.compiler.templates import Templates
from leafnote.doctor import hooks, notes, structure
from leafnote.doctor.finding import Finding
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.store.snapshot import Snapshot


def examine(project: Project) -> list[Finding]:
    """Errors first."""
    return _findings(Snapshot(project))


def _findings(snapshot: Snapshot) -> list[Finding]:
    templates = Templates.for_person(snapshot.project)
    snapshot.config_problems += templates.check_language(snapshot.config.language)
    templates.hook_wording()
    findings = [
        *structure.check_files(snapshot),
        *structure.check_index(snapshot),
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
    mended = []
    with writing(project) as writer:
        for finding in _findings(writer.snapshot):
            try:
                if finding.fix:
                    finding.fix(writer)
                    mended.append(finding)
            except Problem:
                continue  # It is in the way of another finding, and both are reported again.
    return mended
