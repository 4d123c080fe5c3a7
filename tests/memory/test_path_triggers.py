import json

import pytest

from leafnote.memory.triggers import PathPattern, files_read, path_match, path_pattern, relative_paths
from leafnote.problem import Problem


def governs(patterns, path, folder=""):
    stored = json.dumps([vars(path_pattern(pattern, folder)) for pattern in patterns])
    return path_match([PathPattern(**fields) for fields in json.loads(stored)], path) is not None


@pytest.mark.parametrize(
    ("patterns", "inside", "outside"),
    [
        (["*.sql"], "db/a/01.sql", "db/sql"),
        (["/*.sql"], "01.sql", "db/01.sql"),
        (["db/"], "app/db/01.sql", "app/db"),
        (["db/*.sql"], "db/01.sql", "app/db/01.sql"),
        (["./db/**"], "db/数据 1.sql", "app/db/01.sql"),
        (["db/**", "!db/{seed,demo}.sql"], "db/01.sql", "db/demo.sql"),
        (["src/**/*.{ts,tsx}"], "src/a.tsx", "src/a.js"),
        (["{app,lib/{a,b}}/*.{js, ts}"], "lib/b/x.ts", "lib/x.ts"),
        (["*.test{,s}.js"], "a.test.js", "a.js"),
        (["{{name}}/*"], "{{name}}/a.py", "name/a.py"),
        (["*.[ch]"], "a.c", "a.o"),
        (["[Mm]akefile"], "makefile", "akefile"),
        (["[0-9]/**"], "7/a", "a/a"),
        (["app/[id]/**"], "app/[id]/page.tsx", "app/i/page.tsx"),
        (["app/[[...slug]]/*.[jt]s"], "app/[[...slug]]/a.ts", "app/s/a.ts"),
        (["app/(shop)/[post-id]/[id].tsx"], "app/(shop)/[post-id]/[id].tsx", "app/(shop)/[post-id]/a.tsx"),
        (["[post-id].vue"], "pages/[post-id].vue", "pages/a.vue"),
        ([r"app/\[id\]/**"], "app/[id]/page.tsx", "app/i/page.tsx"),
    ],
)
def test_paths_follow_gitignore_with_braces_and_literal_brackets(patterns, inside, outside):
    assert governs(patterns, inside) and not governs(patterns, outside)


def test_double_brackets_in_a_file_name_cause_no_warning(recwarn):
    assert governs(["pages/[[id]].vue"], "pages/[[id]].vue") and not recwarn


@pytest.mark.parametrize("pattern", ["**", "*.ts", "/src/a.ts", "src/"])
def test_a_pattern_of_a_subfolder_starts_there(pattern):
    paths = ["w[e]b/src/a.ts", "src/a.ts", "w[e]bsite/src/a.ts", "old/w[e]b/src/a.ts"]
    assert [path for path in paths if governs([pattern], path, "w[e]b")] == paths[:1]


@pytest.mark.parametrize("pattern", ["", "# comment", "*a" * 9, "{a,b}" * 30])
def test_a_pattern_that_is_empty_or_too_costly_is_refused(pattern):
    with pytest.raises(Problem, match="bad_path_pattern"):
        path_pattern(pattern)


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("cat -n a.py './b c.py' | head -n 5", ["a.py", "b c.py"]),
        ("tail -f -n 20 log/a; /usr/bin/less +G b", ["log/a", "b"]),
        ("nl -ba a.py | sed -n '1,20p'", ["a.py"]),
        ("sed -i '' 's/a/b/' a; sed -i.bak -e s/a/b/ b; perl -pi -e s/a/b/ c", ["a", "b", "c"]),
        ("grep -rn -A 3 db/x.sql a; grep -e x b; grep -ex c; grep -- -x d", ["a", "b", "c", "d"]),
        ("rg -g '*.sql' --type py TODO .; rg -n x a.py; rg --files db", ["a.py"]),
        ("awk -F , '{print $1}' a.csv; jq --arg k v .a b.json", ["a.csv", "b.json"]),
        ("sort < a >> b 2> c", ["a", "b", "c"]),
        ("cat > a.md <<'EOF'\ncat b\nEOF", ["a.md"]),
        ("echo x | sudo tee -a /etc/a", ["/etc/a"]),
        ("bash -lc 'cd web && cat a'; cat b", ["web/a", "b"]),
        ("cd web; cat a; cd ../api && cat b", ["web/a", "api/b"]),
        ("(cd web && cat a); (cat b); echo $(cd api; cat c) > d", ["web/a", "b", "api/c", "d"]),
        ("pushd web; cat a; popd; cat b", ["web/a", "b"]),
        ('cd "$DIR" && cat a /srv/b', ["/srv/b"]),
        (r"Get-Content -Path .\db\01.sql -TotalCount 5; gc 'a\b'", ["db/01.sql", "a/b"]),
        ("Set-Content a text; Select-String -Pattern x -Path b", ["a", "b"]),
        ("npm test 2>&1 >/dev/null | tail -5", []),
        ('echo "cat a > b"; git commit -m "cat a"; ls db; wc <<< text', []),
        ("docker exec web cat a; cat $FILE; find . -exec cat {} +", []),
        ("if [[ a > b ]] && (( 2 > 1 )); then diff <(cat c) d; fi", ["c", "d"]),
    ],
)
def test_the_files_that_a_shell_line_opens(line, files):
    assert files_read(line) == files


def test_a_file_has_a_path_through_a_symlink_and_one_without(tmp_path):
    (tmp_path / "app/db").mkdir(parents=True)
    (tmp_path / "app/schema").symlink_to("db")
    (tmp_path / "app/outside").symlink_to(tmp_path)
    (tmp_path / "alias").symlink_to("app")
    root, alias = str(tmp_path / "app"), str(tmp_path / "alias")
    assert relative_paths("schema/a.sql", root, [root]) == ["schema/a.sql", "db/a.sql"]
    assert relative_paths("schema/a.sql", alias, [root]) == ["schema/a.sql", "db/a.sql"]
    assert relative_paths("db/a.sql", root, [alias]) == ["db/a.sql"]
    assert relative_paths("outside/a.sql", root, [root]) == ["outside/a.sql"]
    assert relative_paths("../app2/a.sql", root, [root]) == []


def test_a_path_starts_from_the_innermost_root(tmp_path):
    roots = [str(tmp_path), str(tmp_path / "trees/fix")]
    assert relative_paths(str(tmp_path / "trees/fix/db/a.sql"), str(tmp_path), roots) == ["db/a.sql"]
