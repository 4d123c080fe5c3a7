"""Hooks run in parallel, and whatever waits in the outbox is delivered by one of them."""

import os

import pytest
from freezegun import freeze_time

from leafnote.memory import outbox

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs permission bits")


@pytest.fixture
def folder(plain, tmp_path, monkeypatch):
    """That of an outbox in which two things wait."""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    assert all(outbox.leave(plain.project, outbox.NEWS, {"number": number}) for number in range(2))
    [folder] = {path.parent for path in plain.outbox_files()}
    return folder


def taken(scratch):
    return [pending.fields["number"] for pending in outbox.take(scratch.project)]


@posix_only
def test_only_this_user_can_open_it(folder):
    assert folder.stat().st_mode & 0o777 == 0o700


@posix_only
@pytest.mark.parametrize("mode", [0o777, 0o1777, 0o702, 0o720], ids=oct)
def test_a_folder_that_others_can_write_to_is_neither_read_nor_filled(plain, folder, mode):
    before = sorted(folder.iterdir())
    folder.chmod(mode)
    assert taken(plain) == []
    outbox.leave(plain.project, outbox.NEWS, {"number": 2})
    assert sorted(folder.iterdir()) == before


@posix_only
def test_a_link_in_place_of_the_folder_is_not_followed(plain, folder, tmp_path):
    folder.symlink_to(folder.rename(tmp_path / "elsewhere"))
    assert taken(plain) == []


def test_each_is_taken_once_and_the_oldest_first(plain, folder):
    assert next(outbox.take(plain.project)).fields == {"number": 0}
    assert [taken(plain) for _ in range(2)] == [[1], []]


def test_what_another_hook_has_delivered_meanwhile_is_passed_over(plain, folder):
    slow = outbox.take(plain.project)
    next(slow).done()
    assert not outbox.is_empty(plain.project)
    next(outbox.take(plain.project)).done()
    assert list(slow) == [] and outbox.is_empty(plain.project)


def test_what_is_put_back_can_be_taken_at_once(plain, folder):
    _, second = outbox.take(plain.project)
    second.put_back()
    assert taken(plain) == [1]


def test_it_is_free_again_after_the_hook_that_took_it_was_killed(plain, folder):
    with freeze_time() as clock:
        assert taken(plain) == [0, 1]
        clock.tick(outbox.CLAIM_SECONDS - 2)
        assert taken(plain) == []
        clock.tick(4)
        assert taken(plain) == [0, 1]


def test_with_no_place_for_it_the_command_is_told(plain, monkeypatch):
    def refused(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refused)
    assert outbox.leave(plain.project, outbox.NEWS, {}) is False
