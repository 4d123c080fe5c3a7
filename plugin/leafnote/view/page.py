"""Build the page."""

from leafnote.compiler.templates import Templates
from leafnote.project import Project


def write_page(project: Project, templates: Templates, output: str | None) -> str:
    raise NotImplementedError
