"""A fault in a hook goes to the log, and to the user once a session."""

import os
import traceback

from leafnote.events.shared import ledger_of
from leafnote.hosts.event import Event, Reply
from leafnote.problem import Problem
from leafnote.project import Project
from leafnote.text.plain import clip
from leafnote.text.secrets import redact
from leafnote.wording.templates import Templates


def report(event: Event, project: Project, error: Exception) -> Reply:
    if not isinstance(error, Problem):
        where = traceback.extract_tb(error.__traceback__)[-1]
        reason = clip(redact(f"{type(error).__name__}: {error}"), 300)
        error = Problem("fault", reason=reason, where=f"{os.path.basename(where.filename)}:{where.lineno}")
    message = Templates.for_person(project).explain(error)
    with ledger_of(event, project) as ledger:
        ledger.log("fault", message, [], 0)
        return Reply(messages=[message] if ledger.first_time(message) else [])
