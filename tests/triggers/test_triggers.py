import pytest

from leafnote.triggers.shell import commands


@pytest.mark.parametrize(
    "line",
    [
        "npm install",
        "cd web && CI=1 npm --silent install",
        "true; npm install",
        "yes | npm install",
        "ls\nnpm install",
        "sudo -u app env A=b /usr/bin/npm install -g x",
        "timeout 60 npm install > log 2>&1",
        "2>/dev/null npm install",
        "(npm install)",
        "npm --prefix $(pwd) install",
        'echo "$(date) `npm install`"',
        "x=$((1<<2))\nnpm install",
        'eval "npm install"',
        'gh pr create --body "$(cat <<\'EOF\'\nSay "don\'t" (ever\nEOF\n)" && npm install',
        "echo $(npm install)",
        'echo "$(npm install)"',
        "if true; then npm install; fi",
        "bash -lc 'cd web && npm install'",
        "npm \\\n  install",
        "'npm' \"install\"",
        "cat <<EOF\nhello\nEOF\nnpm install",
    ],
)
def test_lines_that_run_the_command(project, line):
    project.note("rule", "Body.", metadata={"commands": ["npm install"]})
    assert [match["name"] for match in project.json("route", "--command", line)["triggers"]] == ["rule"]


@pytest.mark.parametrize(
    "line",
    [
        "pnpm install",
        "npm test",
        "npm test && make install",
        'echo "npm install"',
        "echo npm install",
        "echo $(date) npm install",
        'git commit -m "$(cat <<\'EOF\'\nReplace "cd web && npm install" on 13" screens\nnpm install\nEOF\n)"',
        "echo ';' npm install",
        "echo '$(npm install)'",
        'git commit -m "a; npm install"',
        "git commit -m \"$(cat <<'EOF'\nDrop it (finally)\n\nnpm install is slow\nEOF\n)\"",
        "cat > notes.md <<-'EOF'\nnpm install\nEOF",
        "ls # && npm install",
        "npm test > install",
        "command -v npm install",
        "echo 'npm install",
    ],
)
def test_lines_that_only_mention_it(line):
    assert not any(words[0] == "npm" and "install" in words for words in commands(line))


@pytest.mark.parametrize(
    ("line", "matches"),
    [
        ("git -C repo push origin main --force", True),
        ("git push --force=true", True),
        ("git push --force-with-lease", False),
        ("git --force push", False),
        ("git commit -m push --force", False),
    ],
)
def test_the_words_must_follow_in_order(project, line, matches):
    project.note("rule", "Body.", metadata={"commands": ["git push --force"]})
    assert bool(project.json("route", "--command", line)["triggers"]) == matches


@pytest.mark.parametrize(
    ("patterns", "path", "matches"),
    [
        (["*.sql"], "db/a/01.sql", True),
        (["/*.sql"], "db/01.sql", False),
        (["db/"], "app/db/01.sql", True),
        (["db/*.sql"], "app/db/01.sql", False),
        (["./db/**"], "db/数据 1.sql", True),
        (["db/**", "!db/seed.sql"], "db/seed.sql", False),
        (["*.[ch]"], "a.c", True),
        (["*.sql"], "../outside.sql", False),
    ],
)
def test_paths_follow_gitignore(project, patterns, path, matches):
    project.note("rule", "Body.", metadata={"paths": patterns})
    assert bool(project.json("route", "--path", path)["triggers"]) == matches
