"""When the cache's file is kept, and when another takes its place."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from unittest import mock

import pytest

from leafnote.cache import cache as cache_module
from leafnote.cache import edits
from leafnote.cache.cache import with_cache
from leafnote.cache.writer import CacheWriter
from leafnote.system import launcher
from leafnote.system.disk import PACKAGE
from support.scratch import STRIPE, write


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A stand-in for the installed code, with the same folders."""
    folder = tmp_path / "package"
    for part in ["", *(path.parent.name for path in Path(PACKAGE).glob("*/__init__.py"))]:
        os.utime(write(folder / part / "module.py", "old = 1"), (1, 1))
    monkeypatch.setattr(cache_module, "PACKAGE", str(folder))
    return folder


def create(cache):
    CacheWriter(cache).create()


@pytest.mark.parametrize("part", ["cache", "memory", "text"])
def test_a_change_to_code_that_shapes_the_cache_starts_a_new_one(plain, package, part):
    with_cache(plain.project, create)
    assert with_cache(plain.project, lambda cache: cache.exists)
    write(package / part / "module.py", "new = 2")
    assert not with_cache(plain.project, lambda cache: cache.exists)


@pytest.mark.parametrize(("days", "is_kept"), [(6, True), (8, False)])
def test_a_new_cache_deletes_one_that_has_not_been_written_for_a_week(plain, package, days, is_kept):
    with_cache(plain.project, create)
    old, then = plain.database("cache"), time.time() - days * 86_400
    os.utime(old, (then, then))
    write(package / "cache/module.py", "new = 2")
    with_cache(plain.project, create)
    assert old.exists() == is_kept


def test_an_upgrade_is_noticed_where_the_installer_gives_every_file_one_date(plain, package):
    before = plain.database("cache")
    os.utime(write(package / "cache/module.py", "newer = 22"), (1, 1))
    assert plain.database("cache") != before


def test_an_installed_package_gets_a_new_cache_when_its_files_are_written_again(plain, package, monkeypatch):
    monkeypatch.setattr("leafnote.cache.cache.IS_INSTALLED", True)
    os.utime(write(package / "__init__.py", "same = 1"), (1, 1))
    before = plain.database("cache")
    assert plain.database("cache") == before
    os.utime(write(package / "new.py", "same = 1").replace(package / "__init__.py"), (1, 1))
    assert plain.database("cache") != before


def test_a_change_to_the_commands_keeps_the_cache(plain, package):
    before = plain.database("cache")
    write(package / "commands/module.py", "new = 2")
    assert plain.database("cache") == before


def test_a_build_takes_the_write_lock_before_it_reads(plain):
    def building(cache):
        create(cache)
        other = sqlite3.connect(plain.database("cache"), timeout=0, isolation_level=None)
        with closing(other), CacheWriter(cache).transaction(), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")

    with_cache(plain.project, building)


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [("SQLITE_IOERR", True), ("SQLITE_FULL", True), ("SQLITE_ERROR", True), ("SQLITE_CORRUPT_INDEX", False)],
)
def test_only_a_cache_that_sqlite_calls_corrupt_is_replaced(plain, name, is_kept):
    errors = [sqlite3.DatabaseError(name)]
    errors[0].sqlite_errorname = name

    def failing_once(cache):
        if errors:
            raise errors.pop()
        return "answered"

    with_cache(plain.project, create)
    assert with_cache(plain.project, failing_once) == "answered"
    assert with_cache(plain.project, lambda cache: cache.exists) == is_kept


@pytest.mark.parametrize("command", [["search", "stripe"], ["route", STRIPE], ["status"]], ids=lambda words: words[0])
@pytest.mark.parametrize("other", ["PATH", "python"])
def test_a_command_from_another_shell_does_not_make_the_next_prompt_compile(shop, monkeypatch, command, other):
    shop.turn(STRIPE)
    session = shop.new_session()
    with monkeypatch.context() as shell:
        if other == "PATH":
            shell.setenv("PATH", os.path.dirname(shutil.which("git")))
            assert not launcher.on_path()
        else:
            shell.setattr(sys, "executable", f"{sys.executable}3")
        shop.cli(*command)
    with mock.patch.object(edits, "apply_edits") as compiling:
        assert "ocelot" in shop.prompt(STRIPE, session).context
    compiling.assert_not_called()


def test_two_installations_each_keep_their_cache(shop, package):
    def search_with(installation):
        with mock.patch.object(cache_module, "PACKAGE", str(installation)):
            assert shop.json("search", "ocelot")
            return shop.database("cache")

    installations = (package, PACKAGE)
    assert len(set(map(search_with, installations))) == 2
    with mock.patch.object(edits, "apply_edits") as compiling:
        assert all(path.exists() for path in list(map(search_with, installations)))
    compiling.assert_not_called()
