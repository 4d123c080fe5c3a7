"""Replay real histories through capture: `python -m benchmarks.replay --clones FOLDER [--split S] [--proposals]`."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks import histories
from benchmarks.capture import Tally, load_phrases, outcome_of
from benchmarks.histories import Prompt
from leafnote.capture.habits import SESSIONS_FOR_A_HABIT, is_repeat
from leafnote.capture.judge import judge
from leafnote.capture.proposals import Proposer
from leafnote.capture.signs import Phrases
from leafnote.text.secrets import redact

LABELLED_PROMPTS = 400  # Of each repository.
FIRST_PROPOSALS = 5


def replay(prompts: Iterable[Prompt], phrases: Phrases) -> Iterator[tuple[Prompt, str]]:
    """Each prompt with its outcome. "repeated" is a hint that only repetition gave, counted each time that it could."""
    said: list[tuple[str, list[str]]] = []
    for prompt in prompts:
        verdict = judge(redact(prompt.text), phrases)
        said += [(prompt.session, instruction.terms) for instruction in verdict.instructions]
        sessions = ({s for s, terms in said if is_repeat(terms, new.terms)} for new in verdict.instructions)
        is_habit = any(len(each) >= SESSIONS_FOR_A_HABIT for each in sessions)
        yield prompt, "repeated" if is_habit and not verdict.hint else outcome_of(verdict)


def report_capture(split: str, clones: Path, phrases: Phrases) -> None:
    lasting = {row["id"] for row in histories.read_table(histories.DATA / "lasting.tsv")}
    tallies: dict[str, Tally] = {"all": Counter(), "en": Counter(), "zh": Counter()}
    for source in histories.sources(split):
        for prompt, result in replay(islice(histories.prompts(source, clones), LABELLED_PROMPTS), phrases):
            for group in ("all", source.language):
                tallies[group][prompt.id in lasting, result] += 1
    for group, tally in tallies.items():
        print(f"{split} {group}: {_summary(tally)}")


def _summary(tally: Tally) -> str:
    prompts, junk = tally.total(), tally[False, "saved"]
    lasting = sum(count for (label, _), count in tally.items() if label)
    noticed = lasting - tally[True, "ignored"]
    repeated = tally[True, "repeated"] + tally[False, "repeated"]
    hinted = tally[True, "hinted"] + tally[False, "hinted"] + repeated
    return (
        f"{prompts:,} prompts; saved {tally[True, 'saved']} lasting and {junk} not ({1000 * junk / prompts:.1f} per "
        f"1,000); hinted {hinted} ({hinted / prompts:.1%}), {repeated} only for repetition; "
        f"lasting saved or hinted {noticed} of {lasting} ({noticed / lasting:.0%})"
    )


def report_proposals(split: str, clones: Path, phrases: Phrases) -> None:
    """Print each repository's first proposals, with their sessions. Only a reader can tell which are worth keeping."""
    for source in histories.sources(split):
        proposer = Proposer(phrases)
        for number, prompt in enumerate(histories.prompts(source, clones)):
            proposer.see(redact(prompt.text), prompt.session, number)
        for candidate in proposer.best(FIRST_PROPOSALS):
            print(split, source.repo, candidate.sessions, repr(candidate.text), sep="\t")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.replay", description="Measure capture on real prompts.")
    histories.add_clones_option(parser)
    parser.add_argument("--split", choices=histories.SPLITS, help="default: all")
    parser.add_argument("--proposals", action="store_true", help="list what `leafnote learn` would propose instead")
    arguments = parser.parse_args(argv)
    report = report_proposals if arguments.proposals else report_capture
    for split in [arguments.split] if arguments.split else histories.SPLITS:
        report(split, arguments.clones, load_phrases())


if __name__ == "__main__":
    main()
