from benchmarks import spread


def test_the_table_holds_only_ordinary_words_that_several_projects_use():
    usages = [spread.read_usage("en", ["ask Alice about the buttons in qzxv", own]) for own in ("kiosk", "a", "b")]
    rows = dict(line.split("\t") for line in spread.table(usages).splitlines() if not line.startswith("#"))
    assert rows["buttons"] == rows["(en)"] == "3"
    assert not rows.keys() & {"alice", "qzxv", "kiosk"}
