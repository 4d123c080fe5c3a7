"""The hooks' wording and the capture phrases. Rendering them takes longer than an edited note, so they are kept."""

from functools import cached_property
from typing import TYPE_CHECKING

from leafnote.cache.reader import Cache
from leafnote.cache.writer import CacheWriter, Texts
from leafnote.compiler.survey import Survey
from leafnote.problem import Problem

if TYPE_CHECKING:
    from leafnote.wording.templates import Templates


class Wording:
    def __init__(self, cache: Cache, survey: Survey, language: str) -> None:
        self._project, self._language = cache.project, language
        self.problems: list[Problem] = []
        source = f"{language} {survey.texts}"
        self.is_new = CacheWriter(cache).texts_source() != source
        if not self.is_new:
            self.texts = Texts(source, cache.wording(), cache.phrases())
            return
        from leafnote.wording.capture_phrases import capture_phrases

        wording, phrases = self._templates.hook_wording(), capture_phrases(self._templates)
        self.problems = list(self._templates.problems)
        # A faulty template is tried again by each build, so that its problem is told until it is mended.
        self.texts = Texts("" if self.problems else source, wording, phrases)

    def explain(self, problems: list[Problem]) -> list[str]:
        return [self._templates.explain(problem) for problem in problems]

    @cached_property
    def _templates(self) -> "Templates":
        from leafnote.wording.templates import Templates  # Jinja is slow to import, and most builds need no new text.

        return Templates.for_person(self._project, self._language)
