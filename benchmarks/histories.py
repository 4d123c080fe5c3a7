"""Read what people typed to coding agents, from the SpecStory histories of public repositories.

`data/real/sources.tsv` lists the repositories. Each one's git directory must be at `<owner>+<name>/repo` in a folder
of clones, which `--clones` or the variable CLONES names. The prompts are their authors': commit none of their text.
"""

import argparse
import csv
import hashlib
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).parent / "data" / "real"
SPLITS = ("tuning", "heldout", "fresh")
# A resumed session repeats the turns of another. Above this length, the same text twice is taken for such a copy.
LONGEST_RETYPED = 200

_SPEAKER = re.compile(r"^_\*\*(User|Assistant|Agent)(.*?)\*\*_[ \t]*$", re.MULTILINE)
_HOST_CONTEXT = re.compile(r"<(ide_\w+|system-reminder|system_reminder|attached_files)>.*?</\1>", re.DOTALL)
_SENT_BY_HOST = re.compile(
    r"\[Request interrupted|<(bash-|command-|local-command|task-notif|system|environment_context|user_instructions"
    r"|turn_aborted|subagent|teammate|user_action|skill>|user_shell|permissions)|Caveat: The messages"
    r"|This session is being continued|@agent (Continue|Try Again|Enable|Pause)|Warmup$|# AGENTS\.md instructions"
    r"|Base directory for this skill|Implement the plan as specified|Implement the following plan|Stop hook feedback"
    r"|\[Terminal |Tool loaded|Your task is to create a detailed summary|/\w[\w:-]*$|Start implementation$"
    r"|## Context|\[Image: source|@GitHubCopilot "
)
_PLAN_BUTTON = "Implement the plan as specified, it is attached"
_OTHER_SCRIPT = re.compile("[\u3040-\u30ff\uac00-\ud7af\u0400-\u04ff]")  # Japanese, Korean and Cyrillic.


@dataclass(frozen=True)
class Source:
    """A public repository with histories, at a fixed commit."""

    repo: str
    commit: str
    language: str
    split: str


@dataclass(frozen=True)
class Prompt:
    """One human turn. Its `id` is a digest of its text, by which labels refer to it."""

    id: str
    session: str
    text: str
    reply: str = ""  # What the agent said last in that turn.


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with a header."""
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def sources(split: str) -> list[Source]:
    """The repositories of one of `SPLITS`."""
    rows = read_table(DATA / "sources.tsv")
    return [Source(row["repo"], row["commit"], row["language"], split) for row in rows if row["split"] == split]


def add_clones_option(parser: argparse.ArgumentParser) -> None:
    """Give a benchmark `--clones`, which defaults to the variable CLONES."""
    default = os.environ.get("CLONES")
    text = "the folder with each repository's git directory at <owner>+<name>/repo (default: $CLONES)"
    parser.add_argument("--clones", type=Path, default=default, required=not default, help=text)


def prompts(source: Source, clones: Path) -> Iterator[Prompt]:
    """A repository's English and Chinese prompts in order, without the copies that resumed sessions hold."""
    seen: set[tuple[str, str]] = set()
    for session, history in enumerate(histories(source, clones)):
        previous = ""
        for text, reply in _turns(history):
            turn = ("" if len(text) > LONGEST_RETYPED else previous, text)
            previous = text
            if turn not in seen and not _OTHER_SCRIPT.search(text[:300]):
                seen.add(turn)
                yield Prompt(hashlib.sha1(text.encode()).hexdigest()[:12], f"s{session}", text, reply)


def git(source: Source, clones: Path, *arguments: str, stdin: str = "") -> str:
    """The output of a git command in a source's clone."""
    folder = clones / source.repo.replace("/", "+") / "repo"
    if not folder.is_dir():
        raise SystemExit(f"{folder} is missing. Run: git clone --bare https://github.com/{source.repo} {folder}")
    command = ["git", "-c", "core.quotepath=off", "--git-dir", str(folder), *arguments]
    output = subprocess.run(command, input=stdin.encode(), capture_output=True, check=True).stdout
    return output.decode("utf-8", "replace")


def histories(source: Source, clones: Path) -> Iterator[str]:
    """The largest version of each history in the commit's past, since many people later deleted theirs."""
    options = ["--full-history", "--format=", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=AM"]
    log = git(source, clones, "log", source.commit, *options, "--", ":(glob)**/.specstory/history/*.md")
    changes = [line for line in log.splitlines() if line.startswith(":")]
    blobs = "".join(change.split()[3] + "\n" for change in changes)
    described = git(source, clones, "cat-file", "--batch-check", stdin=blobs).splitlines()
    largest: dict[str, tuple[int, str]] = {}
    for change, description in zip(changes, described, strict=True):
        name = change.split("\t", 1)[1].strip('"').rsplit("/", 1)[-1]
        if not description.endswith("missing") and "what-is-this" not in name:
            blob, _, size = description.split()
            largest[name] = max(largest.get(name, (0, "")), (int(size), blob))
    for name in sorted(largest):
        yield git(source, clones, "cat-file", "blob", largest[name][1]).replace("\r\n", "\n")


def _turns(history: str) -> list[list[str]]:
    """What a person typed in a history, each with the last words of the agent that followed."""
    _, *pieces = _SPEAKER.split(history)
    turns: list[list[str]] = []
    for speaker, remark, turn in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        if "sidechain" in remark:
            continue
        if speaker == "User":
            text = _HOST_CONTEXT.sub("", re.sub(r"(\n+---\s*)+$", "", turn.rstrip()))
            text = re.sub(r"</?user_query>", "", text.split("## My request for Codex:")[-1]).strip()
            if text and not _SENT_BY_HOST.match(text) and _PLAN_BUTTON not in text:
                turns.append([text, ""])
        elif turns and (words := re.split(r"</(?:details|tool-use|think)>", turn)[-1].strip(" \n-")):
            turns[-1][1] = words
    return turns
