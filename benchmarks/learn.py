"""The memory and time that `leafnote learn` takes on generated sessions: `python -m benchmarks.learn`. Linux only."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from leafnote.system import launcher

PROMPTS = Path(__file__).parent / "data" / "capture" / "tuning.jsonl"
TURNS_A_SESSION = 25
TOOL_CALLS_A_TURN = 8
OUTPUT_LINES = (5, 20, 80, 400)  # Of a tool's result. A turn comes to about 45 KB.
OUTPUT_LINE = 'def total(order): return sum(order["lines"])\n'


def write_sessions(home: Path, project: Path, megabytes: int) -> None:
    """Transcripts in Claude Code's form, in which tools' output is most of the bytes."""
    chance = random.Random(0)
    prompts = [json.loads(line)["prompt"] for line in PROMPTS.read_text("utf-8").splitlines()]
    folder = home / ".claude" / "projects" / "project"
    folder.mkdir(parents=True)
    size = session = 0
    while size < megabytes * 10**6:
        session += 1
        contents: list[object] = []
        for _ in range(TURNS_A_SESSION):
            contents.append(chance.choice(prompts))
            sizes = chance.choices(OUTPUT_LINES, k=TOOL_CALLS_A_TURN)
            contents += [[{"type": "tool_result", "content": OUTPUT_LINE * lines}] for lines in sizes]
        common = {"type": "user", "cwd": str(project), "timestamp": "2026-01-01T00:00:00Z"}
        lines = (
            json.dumps({**common, "uuid": f"{session}-{number}", "message": {"role": "user", "content": content}})
            for number, content in enumerate(contents)
        )
        size += (folder / f"{session}.jsonl").write_text("\n".join(lines) + "\n", "utf-8")


def measure(folder: Path, *arguments: str) -> tuple[str, float, float]:
    """A command's output, its CPU seconds and its peak memory in MB."""
    command = [sys.executable, *launcher.PYTHON_ARGUMENTS, *arguments]
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with subprocess.Popen(command, cwd=folder / "project", env=environment, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 10**6


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("megabytes", nargs="*", type=int, default=[250, 1000])
    print(
        "| sessions, MB | sessions | prompts | `init`, CPU s | `learn`, CPU s | `learn`, peak MB |\n" + "|---" * 6 + "|"
    )
    for megabytes in parser.parse_args(arguments).megabytes:
        with tempfile.TemporaryDirectory(prefix="leafnote-learn-") as name:
            home = Path(name).resolve()
            (home / "project").mkdir()
            write_sessions(home, home / "project", megabytes)
            _, init_seconds, _ = measure(home, "init", "--host", "none")
            output, seconds, peak = measure(home, "learn", "--json")
            found = json.loads(output)
            counts = f"{megabytes} | {found['sessions']} | {found['prompts']}"
            print(f"| {counts} | {init_seconds:.1f} | {seconds:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
