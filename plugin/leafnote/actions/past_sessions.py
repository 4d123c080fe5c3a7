"""Read the person's past prompts for a project, from every host, and gather what they might want kept."""

import math
from dataclasses import dataclass, field

from leafnote.capture.proposals import Candidate, Proposer
from leafnote.capture.signs import Phrases
from leafnote.hosts import HOSTS, past
from leafnote.hosts.past import Tally
from leafnote.project import Project
from leafnote.text.plain import without_surrogates
from leafnote.text.secrets import redact

MOST_CANDIDATES = 300  # Many more than are listed, since memory may say most of them already.


@dataclass
class History:
    sessions: int = 0
    prompts: int = 0
    damaged: int = 0
    newest: float = 0  # When the last prompt was sent.
    candidates: list[Candidate] = field(default_factory=list)  # The best first.


def read_history(project: Project, phrases: Phrases, tally: Tally, until: float = math.inf) -> History:
    """Prompts that were sent after `until` are left out."""
    folders = _folders(project)
    # Each call adds to the tally's total, so all are made before the reading starts.
    streams = {host.name: past.past_prompts(host, folders, tally) for host in HOSTS.values()}
    history, proposer, sessions = History(), Proposer(phrases), set()
    for host, prompts in streams.items():
        for prompt in prompts:
            if prompt.at <= until:
                sessions.add(session := f"{host} {prompt.session}")
                history.prompts += 1
                history.newest = max(history.newest, prompt.at)
                proposer.see(redact(without_surrogates(prompt.text)), session, prompt.at)
    history.sessions, history.damaged, history.candidates = len(sessions), tally.damaged, proposer.best(MOST_CANDIDATES)
    return history


def count_sessions(project: Project) -> int:
    folders = _folders(project)
    return sum(past.count_sessions(host, folders) for host in HOSTS.values())


def _folders(project: Project) -> list[str]:
    return project.repository.checkouts() or [project.top]
