"""Run every check, and apply the fixes."""

from collections.abc import Iterator

from leafnote.cache.cache import with_cache
from leafnote.cache.fresh import NO_TERMS, refresh
from leafnote.commands.doctor import Finding, Fix, hooks, notes, structure
from leafnote.memory.layer import Layer
from leafnote.memory.memory import Memory
from leafnote.memory.template import drift
from leafnote.memory.writer import LayerWriter
from leafnote.problem import Problem
from leafnote.text.phrases import capture_phrases


def examine(memory: Memory) -> list[Finding]:
    """Errors first."""
    project, templates = memory.project, memory.templates
    templates.check_overrides()
    capture_phrases(templates)
    findings = [
        *(Finding(problem, is_error=True) for problem in project.git_problems()),
        *(finding for layer in memory.layers for finding in _of_folder(layer)),
        *structure.check_layers(memory),
        *with_cache(project, lambda cache: list(notes.check_relations(refresh(cache, NO_TERMS), memory))),
        *hooks.check_hooks(memory.main),
        *(Finding(problem, is_error=True) for problem in templates.problems),
    ]
    return sorted(findings, key=lambda finding: not finding.is_error)


def _of_folder(layer: Layer) -> Iterator[Finding]:
    gone = with_cache(layer.project, lambda cache: list(notes.check_cited(refresh(cache, NO_TERMS), layer)))
    gone_paths = {str(finding.problem.values["target"]) for finding in gone}
    for finding in (
        *structure.check_files(layer),
        *structure.check_tree(layer.tree),
        *structure.check_index(layer),
        *map(Finding, drift(layer)),
        *structure.check_secrets(layer),
        *structure.check_triggers(layer, gone_paths),
        *(finding for note in layer.notes for finding in notes.check_note(layer, note)),
        *notes.check_caps(layer),
        *gone,
        *notes.check_pointers(layer, gone_paths),
        *notes.check_strays(layer),
    ):
        finding.layer = layer.place.layer
        yield finding


def mend(memory: Memory) -> list[Finding]:
    """Apply the safe fixes, and return the findings that they mended."""
    mended, project = [], memory.project
    for folder in (folder for folder in project.folders if folder.writable):
        with memory.writing(folder) as writer:
            findings = list(_of_folder(writer.layer))
            findings += hooks.check_hooks(writer.layer) if folder is project.main else []
            # Many findings may share one fix.
            fixes = dict.fromkeys(finding.fix for finding in findings if finding.fix)
            done = {fix for fix in fixes if _succeeds(fix, writer)}
        mended += [finding for finding in findings if finding.fix in done]
    return mended


def _succeeds(fix: Fix, writer: LayerWriter) -> bool:
    try:
        fix(writer)
    except Problem as problem:
        if problem.key == "system":
            raise
        return False  # Another finding is in its way, and both are reported again.
    return True
