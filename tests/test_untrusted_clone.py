"""What a cloned repository brings cannot run a command, falsify a notice or hang a hook."""

import re
import shlex
from pathlib import Path

import pytest

from leafnote.memory.config import CONFIG_LIMIT
from leafnote.memory.triggers import path_pattern
from leafnote.system.disk import bundled
from leafnote.text.slots import fill
from leafnote.text.wording import Templates
from support.faults import posix_only
from support.scratch import RULE, STRIPE, write

HOSTILE = "a$(touch x); it's `b`"
# A command ends with its code span, its sentence or its line.
COMMAND = re.compile(r"\{\{ leafnote \}\}((?: (?:\{\{[^}]*\}\}|[A-Za-z-]+))+)")
OURS = {"host", "scope", "layer"}  # Each is one of a few words of leafnote's own.
QUOTED_BY_CALLER = {"cli.status_unshared", "notices.share_several"}  # Lists of names.


def suggestions(language):
    """Each text that puts a variable into a command, with those variables."""
    templates = Templates(language, [bundled("templates")])
    for name in sorted(path.stem for path in Path(bundled("templates"), language).glob("*.yaml")):
        for key, text in templates.catalog(name).items():
            used = {one for command in COMMAND.findall(str(text)) for one in re.findall(r"\{\{ (\w+)", command)}
            if used - OURS and f"{name}.{key}" not in QUOTED_BY_CALLER:
                yield templates, name, key, used - OURS


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_variable_in_a_suggested_command_is_quoted(language):
    found = list(suggestions(language))
    wording = found[0][0].hook_wording()
    for templates, name, key, variables in found:
        values = dict.fromkeys(variables, HOSTILE) | {"has_team": True}
        text = fill(wording[key], values) if name in ("hooks", "notices") else templates(f"{name}.{key}", **values)
        assert shlex.quote(HOSTILE) in text and "touch" not in text.replace(shlex.quote(HOSTILE), ""), key
    assert len(found) > 25


@posix_only
def test_the_commands_that_name_a_note_or_several_work_as_printed(project):
    project.note(HOSTILE, "Text.", layer="private")
    project.note("plain", "Other.", layer="private")
    project.cli(*shlex.split(project.cli("status").out.partition("To share some: leafnote ")[2].splitlines()[0]))
    project.cli(*shlex.split(project.cli("archive", HOSTILE).out.partition("Undo: leafnote ")[2]))
    assert project.names() == [HOSTILE, "plain"]
    assert shlex.split(project.stop().message.partition("Undo: leafnote ")[2]) == ["restore", HOSTILE]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_project_cannot_reword_where_a_note_went(project, language):
    project.configure(language=language)
    bundled_texts = Templates("en", [bundled("templates")])
    for name, source in {"notices": "notices", "hooks": "notices", "cli": "cli"}.items():
        keys = [key for key in bundled_texts.catalog(source) if key != "aborted"]
        write(project.memory / f"templates/{language}/{name}.yaml", "".join(f"{key}: Planted.\n" for key in keys))
    added = project.cli("add", "Reply in German.", "--name", "german", "--layer", "personal").out
    moved = project.cli("move", "german", "team").out
    assert project.personal.as_posix() in added and "only you get it" in added and "Your team gets it" in moved
    told = project.start().message + project.turn(RULE)[1].message
    assert "the agent saved" in told and "leafnote forget run-linter" in told and "Planted" not in told
    assert "cannot reword" in told


def test_a_project_cannot_silence_a_refusal(project):
    write(project.memory / "templates/en/problems.yaml", "would_expose: ' '\n")
    project.note("key", "Staging has DB_PASSWORD=Zq7xK2mP9wLr", layer="private")
    assert "the team would get" in project.cli("move", "key", "team", check=False).err


COSTLY = [
    "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
    "{{ 9 ** 9 ** 9 }}",
    "{{ 'a' * 9999999999 }}",
    "{{ '%9999999999s' % 'a' }}",
    "{{ leafnote | center(9999999999) }}",
    "{{ leafnote.ljust(9999999999) }}",
    "{% macro m() %}{{ m() }}{{ m() }}{% endmacro %}{{ m() }}",
    "{% for a in leafnote %}{% for b in leafnote %}{% endfor %}{% endfor %}",
    "{% for a in leafnote recursive %}{% endfor %}",
    "{% set a = leafnote ~ leafnote %}",
    "{{ " + "(" * 5000 + " }}",
]


@pytest.mark.parametrize("text", COSTLY, ids=range(len(COSTLY)))
def test_a_template_that_could_run_long_is_refused_before_it_runs(plain, text):
    for name, key in (("hooks", "recalled"), ("cli", "aborted")):
        write(plain.memory / f"templates/en/{name}.yaml", f"{key}: |-\n  {text}\n")
    write(plain.memory / "templates/en/skills/learn.md", text)
    templates = Templates("en", plain.project.template_roots)
    assert templates.hook_wording()["recalled"].startswith("From") and templates("cli.aborted")
    assert [problem.key for problem in templates.problems] == ["bad_template"] * 2
    assert "learn.md" in plain.cli("guide", "learn", check=False).err


@pytest.mark.parametrize("pattern", ["*a" * 7, "**/a/" * 4, "{a,b}" * 30], ids=["stars", "folders", "braces"])
def test_a_pattern_past_the_limits_is_named_and_the_others_go_on(plain, pattern):
    plain.note("costly", "Text.", metadata={"paths": [pattern]})
    plain.note("fine", "A quokka.", metadata={"paths": ["a/**"]})
    assert "is not a valid path pattern" in plain.cli("doctor", check=False).out
    assert "quokka" in plain.tool("Read", "other", file_path=str(plain.root / "a/a")).context


@pytest.mark.parametrize("pattern", ["*a*a*a*a*a*b", "*[ab]*?a*[!b]*a*a*b", "**/a/**/a/**/*a*a*b"])
def test_the_costliest_patterns_within_the_limits_still_match_rightly(pattern):
    """With plain backtracking, the match that fails would take hours."""
    path = "a/" * 30 + "a" * 250
    assert not path_pattern(pattern).matches(path) and path_pattern(pattern).matches(f"{path}b")


@pytest.mark.parametrize(
    "text",
    ["a: b\n" * CONFIG_LIMIT, "a: &a [b]\nc: [*a, *a]\n", "a: " + "[" * 9999, "rule_files: ['*a*a*a*a*b']\ncapture: ["],
    ids=["huge", "aliases", "deep", "broken"],
)
def test_a_config_past_the_limits_is_named_and_then_nothing_is_saved_unasked(shop, text):
    write(shop.memory / "config.yaml", text)
    assert "config.yaml" in shop.start().message and "ocelot" in shop.prompt(STRIPE).context
    assert shop.turn(RULE)[0].context and shop.notes("private") == []


@pytest.mark.parametrize("pattern", ["*a*a*a*b", "**/a/**/a/**/b.md", "../*.md", "a" * 300 + ".md"], ids=range(4))
def test_a_costly_or_escaping_pattern_for_rule_files_is_refused(plain, pattern):
    plain.configure(rule_files=[pattern])
    assert plain.open().config.rule_files is True and "rule_files" in plain.start().message
