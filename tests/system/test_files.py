import pytest

from leafnote.problem import Problem
from leafnote.system import files
from support.scratch import read, write


def test_a_move_never_replaces_another_file(plain):
    source, target = write(plain.root / "a.md", "Ours."), write(plain.root / "b.md", "Theirs.")
    with pytest.raises(Problem, match="in_the_way"):
        files.move(str(source), str(target))
    assert (read(source), read(target)) == ("Ours.", "Theirs.")


def test_a_move_makes_the_folder_that_it_needs(plain):
    source, target = write(plain.root / "a.md", "Ours."), plain.root / "new/folder/a.md"
    files.move(str(source), str(target))
    assert read(target) == "Ours." and not source.exists()
