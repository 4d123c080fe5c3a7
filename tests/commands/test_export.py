"""`export`, and the `import` of its archive."""

import shutil
import zipfile

import pytest

from leafnote.commands import export
from leafnote.problem import Problem
from support.faults import posix_only
from support.scratch import Scratch, contents, read, write

TUNNEL = "My tunnel is on port 4040, quokka."
FIRST = {"personal/user/first.md": "It comes first in the archive."}


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "notes.zip"


def pack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in members.items():
            packed.writestr(name, text)
    return path


def test_your_layers_arrive_whole_in_every_project_and_a_second_import_changes_nothing(
    shop, archive, tmp_path, other_home
):
    shop.git("remote", "add", "origin", "git@git.example:acme/shop.git")
    shop.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private", "--leaf", "money/payments")
    shop.note("german", "用德语回答。", "user", layer="personal")
    shop.note("_archive/old", "Once true.", layer="private")
    shop.cli("mute", "stock-check")
    shop.commit()
    shop.clone(tmp_path / "blog", "git@git.example:dev/blog").note("drafts", "In drafts/.", layer="private")
    assert shop.json("export", archive)["notes"] == 4
    clones = {
        name: shop.clone(tmp_path / f"new {name}", f"https://git.example/{name}") for name in ("acme/shop", "dev/blog")
    }
    with other_home() as home:
        new = clones["acme/shop"]
        assert "Imported 4 note(s)." in new.cli("import", archive, "--yes").out
        assert new.json("show", "tunnel")["leaves"] == ["money/payments"] and new.open().muted == {"stock-check"}
        assert [*new.bodies(archived=True), *new.bodies("personal")] == ["old", "german"]
        assert list(clones["dev/blog"].bodies()) == ["drafts"] and new.git("status", "--porcelain") == ""
        before = contents(home / ".local/share")
        assert "4 were here already" in new.cli("import", archive, "--yes").out
        assert contents(home / ".local/share") == before


def test_each_project_without_a_remote_takes_the_notes_of_its_namesake(tmp_path, archive, other_home):
    for name in ("shop", "blog"):
        (old := Scratch(tmp_path / "old" / name)).note(name, f"A {name}.", layer="private")
    old.cli("export", archive)
    with other_home():
        for name in ("shop", "blog"):
            (new := Scratch(tmp_path / "new" / name)).cli("import", archive, "--yes")
            assert list(new.bodies()) == [name]
        assert not old.private.exists()


def test_a_namesake_that_is_in_use_on_this_machine_keeps_its_notes(tmp_path, archive):
    ours, other = (Scratch(tmp_path / folder / "shop") for folder in ("work", "play"))
    ours.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private")
    ours.cli("export", archive)
    other.cli("import", archive, "--yes")
    assert list(ours.bodies()) == ["tunnel"] and other.bodies() == {}


def test_an_old_archive_does_not_bring_back_a_private_note_that_was_forgotten(bare, archive):
    bare.cli("add", TUNNEL, "--name", "tunnel", "--layer", "private")
    bare.cli("export", archive)
    bare.cli("forget", "tunnel")
    bare.cli("import", archive, "--yes")
    assert bare.bodies() == {}


def test_the_reader_is_neither_exported_nor_imported(plain, archive, other_home):
    plain.configure("personal", reader=["my-model"], feedback_days=7)
    plain.cli("export", archive)
    assert b"reader" not in zipfile.ZipFile(archive).read("personal/config.yaml")
    planted = {"personal/config.yaml": "{reader: host}", f"projects/{plain.project.key}/Config.yaml": "reader: [x]"}
    with other_home() as home:
        plain.cli("import", pack(archive, planted), "--yes")
        assert not any(b"reader:" in data for data in contents(home).values())


@pytest.mark.parametrize(("options", "answer"), [([], "n\n"), ([], ""), (["--json"], "")])
def test_nothing_is_written_unless_the_user_agrees(plain, archive, options, answer):
    done = plain.cli("import", pack(archive, FIRST), *options, stdin=answer, check=False)
    assert plain.personal.as_posix() in done.out and not plain.personal.exists()


def assert_refused(scratch, archive, reason):
    before = contents(archive.parent).keys()
    done = scratch.cli("import", archive, "--yes", check=False)
    assert done.code == 1 and reason in done.err
    assert all(path.parent == scratch.cache_folder for path in contents(archive.parent).keys() - before)


@pytest.mark.parametrize(
    "member",
    [
        *("../out.md", "/out.md", "personal/../../out.md", "projects/../out.md", "projects/a/../../../out.md"),
        *("personal/..\\..\\out.md", "personal/C:out.md", "personal/.checkouts", "team/user/a.md", "personal/user"),
        pytest.param(f"personal/user/{'长' * 90}.md", id="too long"),
    ],
)
def test_an_archive_with_a_path_that_no_layer_can_hold_changes_nothing(plain, archive, member):
    assert_refused(plain, pack(archive, FIRST | {member: "Text."}), "nothing was imported")


def test_an_archive_that_is_cut_short_or_too_large_changes_nothing(plain, archive, monkeypatch):
    whole = pack(archive, FIRST).read_bytes()
    for size in (0, 3, len(whole) // 2, len(whole) - 1):
        assert_refused(plain, write(archive, whole[:size]), "damaged")
    monkeypatch.setattr(export, "LARGEST", 10)
    assert_refused(plain, write(archive, whole), "limit")


def test_a_damaged_byte_anywhere_is_refused_or_does_no_harm(plain, archive):
    for name in ("german", "tabs"):
        plain.note(name, "Text.", layer="personal")
    plain.cli("export", archive)
    whole, layers = archive.read_bytes(), export._unpack(archive)
    for at, byte in enumerate(whole):
        for mask in (0x06, 0xFF):
            try:
                assert export._unpack(write(archive, whole[:at] + bytes([byte ^ mask]) + whole[at + 1 :])) == layers, at
            except Problem as problem:
                assert problem.key in ("damaged_archive", "foreign_archive", "too_large")


def test_export_replaces_only_an_earlier_export(plain, archive):
    assert plain.cli("export", write(archive, "My thesis."), check=False).code == 1 and read(archive) == "My thesis."
    archive.unlink()
    assert [plain.cli("export", archive).code for _ in range(2)] == [0, 0]


@posix_only
def test_an_export_is_yours_alone_and_stays_out_of_git(bare):
    bare.note("tunnel", TUNNEL, layer="private")
    bare.cli("export", "my [notes].zip")
    assert (bare.root / "my [notes].zip").stat().st_mode & 0o077 == 0 and bare.git("status", "--porcelain") == ""


@posix_only
def test_a_name_that_import_would_refuse_is_refused_at_export(plain, archive):
    shutil.copy(plain.note("tunnel", TUNNEL, layer="private"), plain.private / "project/a:b.md")
    assert "a:b.md" in plain.cli("export", archive, check=False).err and not archive.exists()
