import pytest

from leafnote.memory.document import change_fields, read_document
from leafnote.memory.fields import as_list


@pytest.mark.parametrize("title", ["", "# Production\n\n"])
@pytest.mark.parametrize(
    "prose",
    [
        "Name: shop\nType: t3.large\n\n---\n\nRestart it nightly.",
        "name: shop\ntype: t3.large\n---\nRestart it nightly.",
        "Name: shop\nDescription: the web server\nCreated: in March\n---\nRestart it nightly.",
        "Name: Apollo\nType: project\n\n---\n\nIt ships in May.",
        "source: the vendor\npath: /srv/feed\n\n---\n\nIt arrives daily.",
        "name: shop\ndescription: the web server\n\n---\n\nRestart it nightly.",
        "## Web\n\n---\n\nName: shop\nPath: /srv/shop\n\n---\n\nRestart it nightly.",
    ],
)
def test_prose_above_a_rule_stays_prose(title, prose):
    text = title + prose
    assert (read_document(text).fields, read_document(text).body) == ({}, text)
    assert change_fields(text, {"name": "server"}) == f"---\nname: server\n---\n\n{text}"


@pytest.mark.parametrize(
    "above",
    [
        "name: a\ntype: feedback\n\n",
        "Name: a\nDescription: Short\nType: Feedback\n",
        "# Title\n---\nName: a\nType: feedback\n",
    ],
)
def test_fields_with_a_type_of_ours_need_no_opening_fence_at_the_top(above):
    assert read_document(f"{above}---\nBody.").fields["name"] == "a"


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("src/**/*.{ts,tsx}, docs/**", ["src/**/*.{ts,tsx}", "docs/**"]),
        ("[{a,b/{c,d}}/*, e]", ["{a,b/{c,d}}/*", "e"]),
        ("a{, b", ["a{", "b"]),
    ],
)
def test_a_list_is_not_split_within_braces(text, items):
    assert as_list(text) == items
