import pytest

from leafnote.text.citations import cited_paths, with_path_renamed

MENTIONS = [
    "Totals are in `{}`, rounded once.",
    "Totals are in {}.",
    "See {}:42, then ask.",
    "See `{}:42-50`.",
    "Is it in {}?",
    "Run `pytest -q {}::test_total` first.",
    "See [the code]({}#L4).",
    "See [the code](./{}) (or not).",
    "Totals ({}) are rounded.",
    "Never edit **{}**.",
    "Never edit *{}*!",
    "Read @{} and wait",
    'open("{}")',
    "--config={}",
    "{}'s last function",
    "|{}|totals|",
    "金额在{}里计算。",
    "文件：{}，不要改（见「{}」）。",
]


@pytest.mark.parametrize("form", MENTIONS)
@pytest.mark.parametrize("path", ["src/billing/totals.py", "package.json", ".github/ci.yml", "docs/部署指南.md"])
def test_a_path_is_found_and_renamed_wherever_it_stands(form, path):
    text = form.replace("{}", path)
    assert cited_paths(text) == [path]
    assert with_path_renamed(text, path, "lib/sums.py") == form.replace("{}", "lib/sums.py")


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        (r"See `src\a\b.py` and .\run.ps1", ["src/a/b.py", "run.ps1"]),
        ("`Makefile`, docker/Dockerfile, `Dockerfile.dev`", ["Makefile", "docker/Dockerfile", "Dockerfile.dev"]),
        ("Copy `.env.example` to .env.", [".env.example", ".env"]),
        ("`app/(shop)/[id]/page.tsx` and app/[...all].ts", ["app/(shop)/[id]/page.tsx", "app/[...all].ts"]),
        ("`文档/部署.md` and `docs/Release plan.md`", ["文档/部署.md", "docs/Release plan.md"]),
        ("改src/a.py和src/b.py、c.py", ["src/a.py", "src/b.py", "c.py"]),
        ("`bin/deploy` runs `scripts/check.sh conf/a.yml`", ["bin/deploy", "scripts/check.sh", "conf/a.yml"]),
        ("`pkg/__init__.py`, __main__.py, a.py, `a.py`", ["pkg/__init__.py", "__main__.py", "a.py"]),
    ],
)
def test_other_ways_to_name_a_file(text, paths):
    assert cited_paths(text) == paths


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/a/b.py?file=c/d.py and github.com/org/repo/a.py, [x](http://example.com/a.md)",
        "`src/*.py`, **/a.py, test_*.py, *_test.go, *.spec.ts, src/{a,b}.py, a?.py",
        "src/<name>/a.py, <name>.py, {name}.json, $HOME/a.py, ${DIR}/a.py, path/to/a.py, src/.../a.py, xxx.py",
        r"/etc/app.conf, `/srv/a.py`, ~/a.py, C:\app\a.py, ../a.py, `a/../b.py`, @/lib/a.ts",
        "and/or, 1/2.5, v1.2.3, e.g. this, `origin/main`, `src/billing/`, me@example.com",
        "`os.path`, `response.json()`, console.log, process.env, Node.js, React/Next.js, `.json` files, .NET",
        "A Makefile would do, and the `.modal` class.",
    ],
)
def test_what_names_no_file_of_the_repository(text):
    assert cited_paths(text) == []


def test_a_rename_changes_only_whole_mentions():
    others = "web/a/b.py, a/b.pyc, a/b.py.bak, data/b.py, /a/b.py, https://example.com/a/b.py"
    renamed = with_path_renamed(rf"a/b.py, .\a\b.py:3, {others}", "a/b.py", "c/d.py")
    assert renamed == rf"c/d.py, .\c\d.py:3, {others}"
