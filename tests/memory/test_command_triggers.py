import json

import pytest

from leafnote.memory.triggers import CommandPattern, command_matches, command_pattern
from leafnote.problem import Problem


def runs(pattern, line):
    stored = json.dumps(vars(command_pattern(pattern)))
    return [match.written for match in command_matches([CommandPattern(**json.loads(stored))], line)] == [pattern]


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
def test_lines_that_run_the_command(line):
    assert runs("npm install", line)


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
    assert not runs("npm install", line)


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
def test_the_words_must_follow_in_order(line, matches):
    assert runs("git push --force", line) == matches


@pytest.mark.parametrize(
    "runner",
    [
        *(
            "uv run",
            "uv run --with httpx -p 3.12 --no-sync",
            "uv --directory api run --",
            "uvx --from x",
            "uv tool run",
        ),
        *("poetry run", "poetry -C api run python -m", "pipenv run", "conda run -n ml", "coverage run -m"),
        *("python -m", "python3.12 -X dev -um", ".venv/bin/python -m", "py -3 -m", "node -r dotenv/config", "php"),
        *("npx -y", "npx -p x", "npm exec --", "pnpm --filter web exec", "pnpm dlx", "pnpm", "yarn", "bunx"),
        *("yarn workspace web", "yarn workspace web run", "bundle exec", "mise exec node@22 --", "dotenv -e .env --"),
        *("bash", "sh -eu", "bash -euo pipefail", "source", "pwsh -NoProfile -File", "cmd /c", "powershell -Command"),
        *("sudo -Eu app", "sudo -uapp", "sudo --user=app -H --", "sudo -i", "env -i A=b nice -n 5 timeout -k 1 5m"),
        *("find . -name x -exec", r"find . -exec true \; -execdir", "ls | xargs -0 -I {}", "ls | xargs -n1 -P 4"),
        *("docker compose -f a.yml exec -T -u app web", "docker-compose run --rm web", "docker exec -it -e A=b web"),
        *("docker run --rm -v a:/b img", "kubectl -n prod exec -it pod -c app --", "ssh -p 22 -t prod", "watch -n 5"),
        "sudo -u app docker compose exec web uv run python -m",
    ],
)
def test_a_command_is_found_behind_a_runner(runner):
    assert runs("tool reset", f"{runner} tool reset --all")
    assert not runs("tool reset", f"{runner} echo tool reset")


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("./deploy.sh prod", "bash -x scripts/deploy.sh web prod"),
        ("deploy.sh", "bash deploy.sh -c prod.conf"),
        ("deploy", "bash deploy -c prod.conf"),
        ("manage.py migrate", "python manage.py migrate"),
        ("prisma migrate reset", "npx prisma@latest migrate reset"),
        ("ruff format", "uvx ruff==0.5 format"),
        ("pip install", "python -mpip install x"),
        ("rm -rf", "ssh prod 'cd /srv && rm -rf cache'"),
        ("rm -rf", "su app -c 'rm -rf cache'"),
        ("rm -rf", r"\rm -rf cache"),
        ("uv run pytest", "uv run --frozen pytest"),
        ("git push", "git -C web -c a=b --no-pager push"),
        ("git stash drop", "git stash drop -q"),
        ("git push main", "git push origin main"),
        ("cargo publish", "cargo +nightly publish"),
        ("docker compose down", "docker --context prod compose -f a.yml down"),
        ("aws s3 rm", "aws --profile prod s3 rm s3://a/b"),
        ("npm install lodash", "npm install react lodash"),
        ("make deploy", "make build deploy"),
        ("rm build", "rm -r dist build"),
        ("code config.json", "code a.txt config.json"),
    ],
)
def test_other_spellings_of_a_command(pattern, line):
    assert runs(pattern, line)


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        ("git push", "git stash push -m wip"),
        ("git push", "git --no-pager log --grep push"),
        ("git push", "git -C web stash push"),
        ("git push", "git -C push status"),
        ("git add", "git remote add origin x"),
        ("npm install", "npm --silent run install"),
        ("docker rm", "docker volume rm x"),
        ("docker compose down", "docker compose exec api migrate down"),
        ("gh pr merge", "gh pr list --search merge"),
        ("kubectl delete", "kubectl -n prod auth can-i delete pods"),
        ("pip install", "uv pip install x"),
        ("pytest", "uv add pytest"),
        ("pytest", "uv run --with pytest ruff check"),
        ("pytest", "python -c pytest"),
        ("pytest", "find . -name pytest"),
        ("deploy.sh", "bash -n deploy.sh"),
        ("rm", "pnpm rm left-pad"),
        ("psql", "docker compose exec psql ls"),
        ("postgres", "sudo -iu postgres psql"),
    ],
)
def test_another_command_with_the_same_words(pattern, line):
    assert not runs(pattern, line)


@pytest.mark.parametrize("pattern", ["", "a && b", "a | b", "CI=1 npm test"])
def test_a_pattern_is_one_command(pattern):
    with pytest.raises(Problem, match="bad_command_pattern"):
        command_pattern(pattern)


def test_route_shows_the_notes_that_a_command_or_a_path_brings(project):
    project.note("rule", "Body.", metadata={"commands": ["npm install"], "paths": ["*.{sql,csv}"]})
    for option, subject in (("--command", "sudo npm install"), ("--path", "db/01.sql")):
        assert [match["name"] for match in project.json("route", option, subject)["triggers"]] == ["rule"]
    assert project.json("route", "--path", "../outside.sql")["triggers"] == []
