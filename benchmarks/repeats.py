"""How many repeats a memory that starts empty prevents, on real sessions in order: `python -m benchmarks.repeats`."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path

from benchmarks import histories
from benchmarks.histories import Prompt, Source
from benchmarks.stand_in import Conversation, Model, add_model_options, conversation, costs
from leafnote.capture.turns import words_of
from leafnote.text.plain import clip, one_line

DATA = Path(__file__).parent / "data" / "repeats"
LABELLED = {"tuning": 400, "heldout": 250}  # The first prompts of each repository.
HINT = "add TEXT"  # In every hint, in both languages.

MATCH = """Each of `things` is something that a person told a coding agent in several prompts. `notes` were saved from
their sessions. For each thing, list the notes that state it, so that an agent which had read that one note would not
need to be told. A note on the same subject that lacks the point does not count.
Answer with {"verdicts": [{"thing": 0, "notes": [3, 7]}]}."""
WORTH = """`notes` were saved unasked from one person's sessions with a coding agent. A note is worth keeping if it
makes sense alone, and states a rule, preference, fact or decision that would help an agent in a later session on
another task. One that only records a task, a bug, progress or a passing tweak is not.
Answer with {"verdicts": [{"note": 0, "worth": true}]}, for every note."""


def replay(talk: Conversation, prompts: list[Prompt]) -> list[tuple[str, str]]:
    """For each prompt, the context that its session had before it, and what came with it."""
    contexts = []
    for session, turns in groupby(prompts, lambda prompt: prompt.session):
        had = talk.start(session)
        for prompt in turns:
            contexts.append((had, came := talk.prompt(session, prompt.text)))
            had += came
            if not talk.model and HINT in came and (words := words_of(prompt.text)):
                talk.project.run("add", "--layer", "private", "--", words)  # An agent that follows every hint.
            talk.stop(session, prompt.reply)
    return contexts


def measure(source: Source, labels: list[dict[str, str]], options: argparse.Namespace) -> Counter[str]:
    """A repeat is the first time in a session that a thing is said which an earlier session said too."""
    prompts = list(islice(histories.prompts(source, options.clones), LABELLED[options.split]))
    model = Model(options.model, options.answers, source.repo) if options.model else None
    with conversation(source.language, model) as talk:
        contexts, count = replay(talk, prompts), talk.count
    things, repeats = {}, {}
    for number, label in enumerate(labels):
        said = [at for at, prompt in enumerate(prompts) if prompt.id in label["ids"].split()]
        if again := [next(same) for _, same in groupby(said, lambda at: prompts[at].session)][1:]:
            quoted = [clip(words_of(prompts[at].text), 600) for at in (said[0], *again[:2])]
            things[number], repeats[number] = {"gist": label.get("gist", ""), "prompts": quoted}, again
    count.update(repeats=sum(map(len, repeats.values())), saved=len(talk.saved))
    if not (options.judge and talk.saved):
        return count
    judge = Model(options.judge, options.answers, f"{source.repo}-{'reader' if model else 'rules'}-judged")
    notes = dict(enumerate(talk.saved))
    for verdict in judge.judge(MATCH, things=things, notes=notes):
        texts = [one_line(notes[number]) for number in verdict["notes"]]
        for at in repeats[verdict["thing"]]:
            before, with_it = (any(text in one_line(context) for text in texts) for context in contexts[at])
            existed = any(talk.saved_at[number] <= at for number in verdict["notes"])
            count.update(prevented=before, in_time=before or with_it, existed=existed)
    count.update(worth=sum(verdict["worth"] for verdict in judge.judge(WORTH, notes=notes)))
    return count


def row(title: str, count: Counter[str]) -> str:
    return (
        f"{title}: {count['prevented']} of {count['repeats']} repeats prevented, {count['in_time']} with what came "
        f"with the prompt, {count['existed']} had a note; {count['worth']} of {count['saved']} notes worth keeping; "
    ) + costs(count)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.repeats", description=__doc__)
    parser.add_argument("--split", choices=list(LABELLED), default="tuning", help="tune only on tuning")
    parser.add_argument("--repo", default="", help="only the repositories whose name has this in it")
    histories.add_clones_option(parser)
    add_model_options(parser)
    options, total = parser.parse_args(argv), Counter[str]()
    labels = histories.read_table(DATA / f"{options.split}.tsv")
    for source in (source for split in histories.SPLITS for source in histories.sources(split)):
        if options.repo in source.repo and (own := [label for label in labels if label["repo"] == source.repo]):
            total.update(count := measure(source, own, options))
            print(row(source.repo, count), flush=True)
    print(row("all", total))


if __name__ == "__main__":
    main()
