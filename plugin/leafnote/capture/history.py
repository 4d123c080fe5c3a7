"""The person's past prompts for a project, from every host."""

import os
import re
from collections.abc import Iterator, Sequence

from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host
from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript, read_lines, seconds
from leafnote.memory.project import Project
from leafnote.text.plain import value_at, without_surrogates
from leafnote.text.prompts import from_person

SAME_MOMENT = 5  # Seconds by which the history and a transcript may differ on when a prompt was sent.
# A slash command, or `!` and a shell command. They are typed like prompts, but are said to the host.
HOST_COMMAND = re.compile(r"/[\w:-]+(?:\s|$)|!")
# The history has this where the transcript has what was pasted.
PLACEHOLDER = re.compile(r"\[(?:Pasted|Image)\b")


def project_prompts(project: Project, tally: Tally) -> Iterator[PastPrompt]:
    """A session's name starts with that of its host."""
    # Each call adds to the tally's total, so all are made before the reading starts.
    streams = {host.name: past_prompts(host, _folders(project), tally) for host in HOSTS.values()}
    for host, prompts in streams.items():
        for prompt in prompts:
            tally.sessions.add(session := f"{host} {prompt.session}")
            tally.prompts += 1
            yield prompt._replace(session=session, text=without_surrogates(prompt.text))


def count_past_sessions(project: Project) -> int:
    folders = _folders(project)
    return sum(count_sessions(host, folders) for host in HOSTS.values())


def _folders(project: Project) -> list[str]:
    return project.repository.checkouts() or [project.top]


def past_prompts(host: Host, folders: Sequence[str], tally: Tally) -> Iterator[PastPrompt]:
    """The person's prompts at or below `folders`, each once. The call itself adds to `tally.bytes_total`."""
    inside = Folders(folders)
    sizes = {transcript: _size(transcript.path) for transcript in host.transcripts(inside)}
    tally.bytes_total += sum(sizes.values())
    return _each_once(host, inside, sizes, tally)


def count_sessions(host: Host, folders: Sequence[str]) -> int:
    """Reads the history, and only the first lines of each transcript."""
    inside = Folders(folders)
    sessions = {transcript.session for transcript in host.transcripts(inside)}
    return len(sessions | {prompt.session for prompt in _typed(host, inside, sessions, Tally())})


def _each_once(host: Host, folders: Folders, sizes: dict[Transcript, int], tally: Tally) -> Iterator[PastPrompt]:
    """First the history, then what the transcripts add. Only hashes are kept, so that memory stays small."""
    sessions = {transcript.session for transcript in sizes}
    in_history: set[int] = set()
    for prompt in _typed(host, folders, sessions, tally):
        if not (prompt.session in sessions and PLACEHOLDER.search(prompt.text)):
            in_history |= {hash((prompt.session, prompt.text)), hash((prompt.at // SAME_MOMENT, prompt.text))}
            yield prompt
    turns: set[int] = set()
    for transcript, size in sizes.items():
        end = tally.bytes_done + size
        for line in read_lines(transcript.path, host.human_marks, tally, shows_progress=True):
            text = _own_words(host.human_text(line))
            if not text or (turn := hash((host.turn_id(line, transcript), text))) in turns:
                continue
            turns.add(turn)
            at = seconds(value_at(line, "timestamp"))
            # A fork's copy of a prompt has another session than the history gives, but the same time.
            places = (transcript.session, transcript.forked_from, *(at // SAME_MOMENT + step for step in (-1, 0, 1)))
            if in_history.isdisjoint(hash((place, text)) for place in places):
                yield PastPrompt(transcript.session, at, text)
        tally.advance(end - tally.bytes_done)


def _typed(host: Host, folders: Folders, sessions: set[str], tally: Tally) -> Iterator[PastPrompt]:
    for prompt in host.history(folders, sessions, tally):
        if text := _own_words(prompt.text):
            # Old histories name no session, so a day stands for one.
            yield PastPrompt(prompt.session or f"day {prompt.at // 86_400:.0f}", prompt.at, text)


def _own_words(text: str) -> str:
    text = from_person(text)
    return "" if HOST_COMMAND.match(text) else text


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0  # The host has just cleaned it up.
