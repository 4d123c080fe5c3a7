"""A reader that is a shell script, and the steps that tests of the reader share."""

import json
import os
import shlex
import subprocess
import time

from leafnote.capture import inbox, turns
from leafnote.memory.state import State
from support.scratch import read, write

PLAIN_WORDS = "your curl killed my server, I keep it running in another window"
SERVER = "The user runs the dev server, quokka. Do not start one."
PATIENCE = 120  # Seconds, after which a test gives up on another process.


class ScriptedReader:
    def __init__(self, folder):
        self.folder = folder
        self.command = ["/bin/sh", str(folder / "script")]
        self.children = []
        self.answers()

    def does(self, script):
        """After it has recorded the request. `$here` is its folder."""
        recording = f'here={shlex.quote(str(self.folder))}\n{{ cat; echo; }} >> "$here/requests"\n'
        write(self.folder / "script", recording + script)

    def answers(self, *notes, first="", **more):
        write(self.folder / "answer", json.dumps({"notes": notes, **more}))
        self.does(f'{first}\ncat "$here/answer"')

    @property
    def requests(self):
        path = self.folder / "requests"
        return list(map(json.loads, read(path).splitlines())) if path.exists() else []

    @property
    def heard(self):
        return [message["user"] for request in self.requests for message in request["messages"]]

    def processes(self):
        """Those whose ids the script wrote to `$here/pids`, and that still run."""
        ids = read(path).split() if (path := self.folder / "pids").exists() else []
        return [number for number in map(int, ids) if is_running(number)]


def is_running(number):
    """One that nobody has waited for yet has ended too."""
    if os.path.isdir("/proc/self"):
        try:
            with open(f"/proc/{number}/stat") as status:
                return status.read().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(number)], capture_output=True, check=False).stdout.strip()
    return state[:1] not in (b"", b"Z")


def eventually(condition):
    until = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < until, "it never came about"
        time.sleep(0.01)


def note(text=SERVER, cites=1, **fields):
    return {"text": text, "from": [cites], "sure": True, **fields}


def keep_turns(scratch, *prompts, session="earlier", host="claude", provider=""):
    """As an earlier session leaves them. Ids count from 1."""
    with State(scratch.project) as state:
        for prompt in prompts or [PLAIN_WORDS]:
            turns.keep(state, turns.new_turn(session, time.time(), host, prompt, provider), is_due=True)


def run_child(scratch):
    assert scratch.cli("read-turns").text == ""


def unread(scratch):
    return turns.figures(scratch.project)["unread"]


def candidates(scratch):
    return [one.note.text for one in inbox.waiting(scratch.project)]
