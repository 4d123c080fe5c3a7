"""Load the phrases by which feedback is recognised."""

import os

from leafnote.capture.phrases import merge
from leafnote.capture.signs import Phrases
from leafnote.languages import languages
from leafnote.problem import Problem
from leafnote.wording.templates import Templates, read_catalog


def capture_phrases(templates: Templates) -> Phrases:
    """The phrases of every language, since people mix them. A project's file replaces the keys that it has."""
    catalogs = []
    for language in languages(templates.roots):
        catalog = {}
        for root in reversed(templates.roots):
            path = os.path.join(root, language, "capture.yaml")
            try:
                own = read_catalog(path) if os.path.lexists(path) else {}
                if root != templates.roots[-1]:
                    merge([own])
                catalog.update(own)
            except Problem as problem:
                templates.problems.append(problem)
            except ValueError as error:
                templates.problems.append(Problem("bad_template", file=path, reason=error))
        catalogs.append(catalog)
    return merge(catalogs)
