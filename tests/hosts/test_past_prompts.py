import json
import tracemalloc
from datetime import UTC, datetime

from leafnote.capture.history import count_sessions, past_prompts
from leafnote.hosts import HOSTS
from leafnote.hosts.sessions import LONGEST_LINE, Tally
from support.scratch import write

NOON = 1_790_000_000


def lines(path, *records):
    return write(path, "".join(f"{one if isinstance(one, str) else json.dumps(one)}\n" for one in records))


def turn(folder, text, after=0, **more):
    at = datetime.fromtimestamp(NOON + after, UTC).isoformat()
    return {"type": "user", "message": {"content": text}, "cwd": str(folder), "uuid": at, "timestamp": at, **more}


def typed(folder, text, session, after=0):
    return {"display": text, "project": str(folder), "sessionId": session, "timestamp": (NOON + after) * 1000}


def past(host, *folders, tally=None):
    prompts = past_prompts(HOSTS[host], list(map(str, folders)), tally or Tally())
    return sorted((prompt.session, prompt.text) for prompt in prompts)


def test_only_sessions_at_or_below_the_folders_are_read(home, tmp_path):
    for number, name in enumerate(["app", "app/web", "app-2", "tree", "."]):
        lines(home / f".claude/projects/p{number}/s{number}.jsonl", {"type": "x"}, turn(tmp_path / name, name))
    lines(home / ".claude/history.jsonl", typed(tmp_path / "app-2", "other", "h"), typed(tmp_path / "app", "old", "h"))
    folders = [str(tmp_path / "app"), str(tmp_path / "tree")]
    assert past("claude", *folders) == [("h", "old"), ("s0", "app"), ("s1", "app/web"), ("s3", "tree")]
    assert count_sessions(HOSTS["claude"], folders) == 4


def test_a_prompt_counts_once_in_a_transcript_its_fork_and_the_history(home, tmp_path):
    first, again = turn(tmp_path, "Use tabs"), turn(tmp_path, "Use tabs", after=600)
    lines(home / ".claude/projects/p/fork.jsonl", first, again)
    lines(home / ".claude/projects/p/one.jsonl", first, turn(tmp_path, "Why? long paste", after=60))
    history = [typed(tmp_path, "Use tabs", "one"), typed(tmp_path, "Why? [Pasted text #1 +9 lines]", "one", 60)]
    lines(home / ".claude/history.jsonl", *history)
    assert past("claude", tmp_path) == [("fork", "Use tabs"), ("one", "Use tabs"), ("one", "Why? long paste")]


def test_what_the_host_wrote_or_was_told_is_no_prompt(home, tmp_path):
    texts = ["<command-name>/clear</command-name>", "[Request interrupted by user]", "<bash-input>ls</bash-input>"]
    others = [turn(tmp_path, "Summary", isCompactSummary=True), turn(tmp_path, "Task", isSidechain=True)]
    lines(home / ".claude/projects/p/s.jsonl", *(turn(tmp_path, text) for text in texts), *others)
    lines(home / ".claude/history.jsonl", *(typed(tmp_path, text, "s") for text in ("/clear", "!ls", "/etc/a is odd")))
    assert past("claude", tmp_path) == [("s", "/etc/a is odd")]


def test_damaged_lines_are_counted_and_a_huge_one_is_never_held_whole(home, tmp_path):
    damaged = ['{"type": "user", "mess', "\0\0", '{"user": }']
    huge = turn(tmp_path, "x" * 12 * LONGEST_LINE)
    file = lines(home / ".claude/projects/p/s.jsonl", *damaged, huge, {"user": []}, turn(tmp_path, "Last"))
    tracemalloc.start()
    found = past("claude", tmp_path, tally=(tally := Tally()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == [("s", "Last")] and peak < 5 * LONGEST_LINE
    assert (tally.damaged, tally.bytes_done, tally.bytes_total) == (3, file.stat().st_size, file.stat().st_size)


def test_codexs_history_is_joined_to_the_projects_sessions(home, tmp_path):
    def rollout(name, text, **meta):
        said = {"payload": {"type": "user_message", "message": text}}
        head = {"payload": {"id": name, "cwd": str(tmp_path), **meta}}
        lines(home / f".codex/sessions/2026/01/02/rollout-{name}.jsonl", head, said)

    rollout("a", "Use tabs")
    rollout("b", "Use tabs", forked_from_id="a")
    rollout("c", "A task", source={"subagent": "review"})
    history = [("a", "Use tabs"), ("a", "Only here"), ("elsewhere", "Not ours")]
    lines(home / ".codex/history.jsonl", *({"session_id": name, "ts": NOON, "text": text} for name, text in history))
    assert past("codex", tmp_path) == [("a", "Only here"), ("a", "Use tabs")]


def test_geminis_history_outlives_its_sessions(home, tmp_path):
    write(home / ".gemini/tmp/app/.project_root", str(tmp_path))
    log = write(home / ".gemini/tmp/app/logs.json", json.dumps([{"sessionId": "s", "type": "user", "message": "Hi"}]))
    assert past("gemini", tmp_path) == [("s", "Hi")]
    write(log, "[{")
    assert past("gemini", tmp_path, tally=(tally := Tally())) == [] and tally.damaged == 1
