"""What can go wrong around a command or a hook: a kill, a full disk, and folders that it may not write."""

import errno
import os
import sqlite3
import traceback
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from unittest import mock

import pytest

from leafnote.memory.state import State
from leafnote.system import files

KILLED = 9
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, a shell, links or permission bits")


def forked(work):
    """Run `work` in a child process. Gives a function that waits for its exit code."""
    if child := os.fork():
        return lambda: os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        work()
        os._exit(0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)


def at_once(*works):
    assert [wait() for wait in list(map(forked, works))] == [0] * len(works)


def was_killed(work, step, in_state_too=False):
    """Run `work` in a child process that dies just before its `step`th change to a file, or commit to the state."""
    steps = count(1)

    def dying(call, counts=lambda *_: True):
        def mortal(*arguments, **options):
            if counts(*arguments) and next(steps) == step:
                os._exit(KILLED)
            return call(*arguments, **options)

        return mortal

    def mortal_work():
        os.replace, os.rename, os.unlink = map(dying, (os.replace, os.rename, os.unlink))
        State.run = dying(State.run, lambda _, statement, *__: in_state_too and statement == "COMMIT")
        work()

    code = forked(mortal_work)()
    assert code in (0, KILLED)
    return code == KILLED


def full_disk(below=""):
    """No file can be written, or none whose path holds `below`."""
    replace = os.replace

    def refusing(source, target):
        if below in str(target) and files.TEMPORARY in str(source):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    return mock.patch.object(os, "replace", refusing)


def full_state():
    """The state can be read, and no change to it can be committed."""
    run = State.run

    def refusing(state, statement, *parameters):
        if statement == "COMMIT":
            state._give_up(sqlite3.OperationalError("database or disk is full"))
        return run(state, statement, *parameters)

    return mock.patch.object(State, "run", refusing)


@contextmanager
def read_only(*closed):
    """Permissions would not stop root, so the calls that change these folders refuse instead."""

    def is_closed(path):
        return any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in closed)

    def guarded(call, changes=lambda *_: True):
        def refusing(path, *arguments, **options):
            if is_closed(path) and changes(path, *arguments):
                raise OSError(errno.EROFS, os.strerror(errno.EROFS))
            return call(path, *arguments, **options)

        return refusing

    def connect(path, **options):
        if path != ":memory:" and is_closed(path):
            return real_connect(f"{Path(path).as_uri()}?mode=ro", uri=True, **options)
        return real_connect(path, **options)

    access, real_connect = os.access, sqlite3.connect
    with (
        mock.patch.object(sqlite3, "connect", connect),
        mock.patch.multiple(
            os,
            mkdir=guarded(os.mkdir, lambda path, *_: not os.path.exists(path)),
            open=guarded(os.open, lambda _, flags, *__: flags & os.O_CREAT),
            access=lambda path, mode: access(path, mode) and not (mode & os.W_OK and is_closed(path)),
            **{name: guarded(getattr(os, name)) for name in ("rename", "replace", "unlink", "chmod")},
        ),
    ):
        yield
