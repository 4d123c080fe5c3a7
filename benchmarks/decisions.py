"""Whether a decision from a chat is there when a bug report needs it: `python -m benchmarks.decisions`.

The tasks and the decoy chats are those of sde-bench (Vectorize, MIT), read from its clone. All go into one memory.
"""

import argparse
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks import histories
from benchmarks.stand_in import Model, add_model_options, conversation, costs

SOURCE = histories.Source("vectorize-io/sde-bench", "afcce15c1f608242e28e48832c301f39c5aed708", "en", "")
WHOLE = """Each of `cases` has a `policy` that was decided, and the `context` that an agent was later given. Say whether
the context holds the whole policy: every value, case and exception that the code needs. Reasons may be absent.
Answer with {"verdicts": [{"case": 0, "whole": true}]}, for every case."""


def load(clones: Path, path: str) -> Any:
    return json.loads(histories.git(SOURCE, clones, "show", f"{SOURCE.commit}:{path}"))


def chats_in_order(tasks: list[Any], decoys: list[Any]) -> list[Any]:
    """Shuffled alike in each run. A task with several chats keeps their order."""
    own = [chats if isinstance(chats[0], list) else [chats] for chats in (task["conversations"] for task in tasks)]
    groups = [iter(chats) for chats in (*own, *([decoy["turns"]] for decoy in decoys))]
    places = [number for number, chats in enumerate(own) for _ in chats] + list(range(len(own), len(groups)))
    random.Random(0).shuffle(places)
    return [next(groups[place]) for place in places]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.decisions", description=__doc__)
    histories.add_clones_option(parser)
    add_model_options(parser)
    options = parser.parse_args(argv)
    paths = histories.git(SOURCE, options.clones, "ls-tree", "-r", "--name-only", SOURCE.commit).split()
    tasks = [load(options.clones, path) for path in paths if path.endswith("/task.json")]
    tasks = [task for task in tasks if task["source"] != "history"]
    model, cases = Model(options.model, options.answers, SOURCE.repo) if options.model else None, {}
    with conversation("en", model) as talk:
        for number, chat in enumerate(chats_in_order(tasks, load(options.clones, "gen/decoy_conversations.json"))):
            talk.start(session := f"chat {number}")
            for turn in chat:
                (talk.prompt if turn["role"] == "user" else talk.stop)(session, turn["text"])
        talk.start("a later session")
        talk.project.run("init", "--host", "none", "--reader", "off")  # One report must not help the next.
        talk.project.configure(capture="off")
        for number, task in enumerate(tasks):
            start, came = talk.start(f"task {number}"), talk.project.prompt(f"task {number}", task["bug_report"])
            cases[number] = {"policy": task["policy"], "context": came}
    print(f"{len(talk.saved)} notes saved; {costs(talk.count)}")
    if options.judge:
        judge = Model(options.judge, options.answers, f"{SOURCE.repo}-{'reader' if model else 'rules'}-judged")
        verdicts = judge.judge(WHOLE, context_of_every_case=start, cases=cases)
        print(
            f"the whole decision is in the context of {sum(one['whole'] for one in verdicts)} of {len(tasks)} reports"
        )


if __name__ == "__main__":
    main()
