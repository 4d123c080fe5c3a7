"""The person's past prompts for a project, from every host."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from leafnote.hosts import HOSTS
from leafnote.hosts.host import Host, head_of
from leafnote.hosts.sessions import Folders, PastPrompt, Tally, Transcript, files_in, seconds
from leafnote.memory.project import Project
from leafnote.text.plain import value_at, without_surrogates
from leafnote.text.prompts import from_person, is_command

SAME_MOMENT = 5  # Seconds by which the history and a transcript may differ on when a prompt was sent.
# The history has this where the transcript has what was pasted.
PLACEHOLDER = re.compile(r"\[(?:Pasted|Image)\b")
# What a command's file has beside its fixed words: front matter, TOML's keys and quotes, and placeholders.
NOT_FIXED = re.compile(r"""(?s)\A---.*?\n---|\$\w+|\{\{.*?}}|[!@]\{.*?}|!`.*?`|\w+ = ["']+|["']+\s*\Z|"\n""")
SHORTEST_FIXED = 25  # Characters. A person might type fewer in just the same way.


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
    tally.compressed += len(host.unreadable())
    fixed = _fixed_words(host, folders) if sizes else []
    return (one for one in _each_once(host, inside, sizes, tally) if not any(words in one.text for words in fixed))


def _fixed_words(host: Host, folders: Sequence[str]) -> list[str]:
    """Those of the custom commands, which give away a prompt that is a template."""
    patterns = [pattern.format(own=glob.escape(host.own_folder())) for pattern in host.command_files]
    texts = (head_of(path) for folder in folders for pattern in patterns for path in files_in(folder, pattern))
    return [words for text in texts for piece in NOT_FIXED.split(text) if len(words := piece.strip()) >= SHORTEST_FIXED]


def count_sessions(host: Host, folders: Sequence[str]) -> int:
    """Reads the history, and only the first lines of each transcript."""
    inside = Folders(folders)
    sessions = {transcript.session for transcript in host.transcripts(inside)}
    return len(sessions | {prompt.session for prompt in _typed(host, inside, sessions, Tally())})


def _each_once(host: Host, folders: Folders, sizes: dict[Transcript, int], tally: Tally) -> Iterator[PastPrompt]:
    """First the history, then what the transcripts add. Only hashes are kept, so that memory stays small."""
    firsts = {transcript.session: transcript.forked_from or transcript.session for transcript in sizes}
    in_history: set[int] = set()
    in_terminal: set[str] = set()
    for prompt in _typed(host, folders, set(firsts), tally):
        in_terminal.add(prompt.session)
        if not (prompt.session in firsts and PLACEHOLDER.search(prompt.text)):
            in_history |= {
                hash((place, prompt.text)) for place in (firsts.get(prompt.session), prompt.at // SAME_MOMENT)
            }
            yield prompt
    turns: set[int] = set()
    for transcript, size in sizes.items():
        end, is_unlisted = tally.bytes_done + size, host.lists_typed and transcript.session not in in_terminal
        for before, line in pairwise(chain([None], host.lines(transcript, tally))):
            rejection = host.rejection(line).strip()
            text = rejection or _own_words(host.human_text(line, before))
            if not text or (turn := hash((host.turn_id(line, transcript), text))) in turns:
                continue
            turns.add(turn)
            at = seconds(value_at(line, "timestamp"))
            # A fork's copy of a prompt has another session than the history gives, but the same time.
            places = (firsts[transcript.session], *(at // SAME_MOMENT + step for step in (-1, 0, 1)))
            if in_history.isdisjoint(hash((place, text)) for place in places):
                is_scripted = not rejection and (is_unlisted or host.is_scripted(line, transcript))
                yield PastPrompt(transcript.session, at, text, is_scripted)
        tally.advance(end - tally.bytes_done)


def _typed(host: Host, folders: Folders, sessions: set[str], tally: Tally) -> Iterator[PastPrompt]:
    for prompt in host.history(folders, sessions, tally):
        if text := _own_words(prompt.text):
            # Old histories name no session, so a day stands for one.
            yield PastPrompt(prompt.session or f"day {prompt.at // 86_400:.0f}", prompt.at, text)


def _own_words(text: str) -> str:
    text = from_person(text)
    return "" if is_command(text) else text


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0  # The host has just cleaned it up.
