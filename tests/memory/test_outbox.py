"""Hooks run in parallel, and each parcel of the outbox is delivered by one of them."""

import os
import time

import pytest

from leafnote.memory import outbox


@pytest.fixture
def parcels(plain):
    assert all(outbox.leave(plain.project, outbox.NEWS, {"number": number}) for number in range(2))
    return outbox.parcels(plain.project)


@pytest.mark.skipif(os.name == "nt", reason="needs permission bits")
def test_parcels_share_one_folder_that_only_this_user_can_open(parcels):
    [folder] = {os.path.dirname(parcel.path) for parcel in parcels}
    assert os.stat(folder).st_mode & 0o777 == 0o700


def test_a_parcel_is_taken_once_and_the_others_are_still_listed(plain, parcels):
    assert [outbox.take(parcels[0]) for _ in range(2)] == [True, False]
    assert [parcel.fields for parcel in outbox.parcels(plain.project)] == [{"number": 0}, {"number": 1}]


def test_a_parcel_that_another_hook_has_delivered_cannot_be_taken(plain, parcels):
    for parcel in parcels:
        assert outbox.has_parcels(plain.project) and outbox.take(parcel)
        outbox.done(parcel)
        assert not outbox.take(parcel)
    assert not outbox.has_parcels(plain.project)


def test_a_parcel_is_free_again_after_the_hook_that_took_it_was_killed(parcels):
    outbox.take(parcels[0])
    long_ago = time.time() - 2 * outbox.CLAIM_SECONDS
    os.utime(parcels[0].claim, (long_ago, long_ago))
    assert outbox.take(parcels[0])


def test_with_no_place_for_a_parcel_the_command_is_told(plain, monkeypatch):
    def refused(*_, **__):
        raise PermissionError

    monkeypatch.setattr(os, "makedirs", refused)
    assert outbox.leave(plain.project, outbox.NEWS, {}) is False
