"""When the cache's file is kept, and when another takes its place."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from leafnote.cache import fresh
from leafnote.cache.reader import with_cache
from leafnote.cache.writer import CacheWriter
from leafnote.system.disk import PACKAGE
from support.scratch import write

SHAPING = [
    "cache",
    "capture",
    "compiler",
    "formats",
    "hosts",
    "recall",
    "sources",
    "store",
    "text",
    "triggers",
    "wording",
]


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A stand-in for the installed code, with the same folders."""
    folder = tmp_path / "package"
    for part in ["", *(path.parent.name for path in Path(PACKAGE).glob("*/__init__.py"))]:
        os.utime(write(folder / part / "module.py", "old = 1"), (1, 1))
    monkeypatch.setattr(survey, "PACKAGE", str(folder))
    return folder


def create(cache):
    CacheWriter(cache).create()


@pytest.mark.parametrize("part", ["", *SHAPING])
def test_a_change_to_code_that_shapes_the_cache_starts_a_new_one(plain, package, part):
    with_cache(plain.project, create)
    assert with_cache(plain.project, lambda cache: cache.exists)
    old = plain.database("cache")
    write(package / part / "module.py", "new = 2")
    assert not with_cache(plain.project, lambda cache: cache.exists) and not old.exists()


def test_an_upgrade_is_noticed_where_the_installer_gives_every_file_one_date(plain, package):
    before = fresh.cache_path(plain.project)
    os.utime(write(package / "cache/module.py", "newer = 22"), (1, 1))
    assert fresh.cache_path(plain.project) != before


def test_a_change_to_the_commands_keeps_the_cache(plain, package):
    before = fresh.cache_path(plain.project)
    write(package / "cli/module.py", "new = 2")
    assert fresh.cache_path(plain.project) == before


def test_a_build_takes_the_write_lock_before_it_reads(plain):
    def build(cache):
        create(cache)
        other = sqlite3.connect(plain.database("cache"), timeout=0, isolation_level=None)
        with closing(other), CacheWriter(cache).transaction(), pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")

    with_cache(plain.project, build)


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
