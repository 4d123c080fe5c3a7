"""What the writer puts into the cache, the reader gives back."""

from contextlib import closing

import pytest

from leafnote.cache import terms
from leafnote.cache.cache import Cache
from leafnote.cache.fresh import NO_TERMS, refresh
from leafnote.cache.records import LEAF, NOTE, UNIT, Citation, Entry
from leafnote.cache.writer import CacheWriter, read_back
from leafnote.memory.layer import Layer
from leafnote.system import databases


@pytest.fixture
def cache(plain):
    with closing(Cache(plain.project, databases.IN_MEMORY)) as opened:
        CacheWriter(opened).create()
        yield opened


def entry(kind, name):
    return Entry(kind, "source", name, "team", f"{name}.md", "1", "2026-01-01", "Description", "Text.")


def test_each_passage_keeps_its_own_strengths(cache):
    cache.terms.put(terms.NOTE, "a", [{"refund": 1}, {"refund": 2}, {"refund": 0}, {"refund": 3}])
    cache.terms.put(terms.NOTE, "b", [{}, {}, {"refund": 4}])
    found = cache.terms.postings(terms.NOTE, ["refund"])["refund"]
    names = cache.terms.names([document for document, _ in found.later])
    assert {names[document]: units / UNIT for document, units in found.first.items()} == {"a": 1}
    later = {(names[document], passage): units / UNIT for (document, passage), units in found.later.items()}
    assert later == {("a", 1): 2, ("a", 3): 3, ("b", 2): 4}


def test_citations_go_with_their_note_and_not_with_a_leaf_of_its_name(cache):
    writer = CacheWriter(cache)
    writer.put_entry(entry(NOTE, "a"), "1", [Citation("db.py", "src/db.py")])
    writer.put_entry(entry(LEAF, "a"), "1")
    writer.drop_entry((LEAF, "a"))
    assert cache.citing("src/db.py", 3) == ["a"] and vars(cache.entry(NOTE, "a")) == vars(entry(NOTE, "a"))
    writer.drop_entry((NOTE, "a"))
    assert cache.citations("a") == [] and cache.entry(NOTE, "a") is None


def test_an_answer_holds_only_in_the_circumstances_that_it_was_kept_for(cache):
    cache.keep_answer("question", "then", "yes")
    assert cache.answer("question", "now", "then") == "yes"
    assert cache.answer("question", "now") is cache.answer("other", "then") is None


def test_a_build_that_left_out_the_terms_does_not_serve_a_hook_that_routes(plain, cache):
    plain.note("a", "Body.")
    signature = refresh(cache, NO_TERMS).signature
    assert cache.was_compiled_from(signature, with_terms=False)
    assert not cache.was_compiled_from(signature, with_terms=True)
    assert refresh(cache).was_compiled_from(signature, with_terms=True)


def test_the_notes_of_a_file_are_kept_so_that_it_is_not_parsed_again(plain, cache):
    plain.note("a", "Body.")
    folder = plain.project.main
    [(file, kept)] = read_back(refresh(cache, NO_TERMS), folder).items()
    assert {file: kept.stamp} == folder.stamps() and kept.notes == Layer(plain.project).notes
