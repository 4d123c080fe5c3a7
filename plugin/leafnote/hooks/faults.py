"""A fault in a hook goes to the log with its traceback, and to the user once a session."""

import os
import traceback

from leafnote.hooks import log
from leafnote.hooks.ledger import Ledger
from leafnote.hosts.host import Event, Reply
from leafnote.memory.contents import Contents
from leafnote.memory.project import Project
from leafnote.problem import Problem
from leafnote.text.plain import clip
from leafnote.text.secrets import redact

LONGEST_TRACEBACK = 8000


def report(event: Event, project: Project, error: Exception) -> Reply:
    trace = ""
    if not isinstance(error, Problem):
        trace = redact("".join(traceback.format_exception(error)))[-LONGEST_TRACEBACK:]
        where = traceback.extract_tb(error.__traceback__)[-1]
        reason = clip(redact(f"{type(error).__name__}: {error}"), 300)
        error = Problem("fault", reason=reason, where=f"{os.path.basename(where.filename)}:{where.lineno}")
    message = Contents(project).templates.explain(error)
    with Ledger(project, event) as ledger:
        log.record_fault(ledger, message, trace)
        return Reply(messages=[message] if ledger.first_time(message) else [])
