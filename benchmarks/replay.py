"""Replay real histories through capture: `python -m benchmarks.replay --clones FOLDER [--split S] [--proposals]`."""

import argparse
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from benchmarks import histories
from benchmarks.capture import Tally, load_phrases, outcome_of
from leafnote.capture.judge import judge
from leafnote.capture.proposals import Proposer
from leafnote.text.secrets import redact
from leafnote.text.signs import Phrases

LABELLED_PROMPTS = 400  # Of each repository.
FIRST_PROPOSALS = 5


def report_capture(split: str, clones: Path, phrases: Phrases) -> None:
    lasting = {row["id"] for row in histories.read_table(histories.DATA / "lasting.tsv")}
    tallies: dict[str, Tally] = {"all": Counter(), "en": Counter(), "zh": Counter()}
    for source in histories.sources(split):
        for prompt in islice(histories.prompts(source, clones), LABELLED_PROMPTS):
            result = outcome_of(judge(redact(prompt.text), phrases))
            for group in ("all", source.language):
                tallies[group][prompt.id in lasting, result] += 1
    for group, tally in tallies.items():
        print(f"{split} {group}: {_summary(tally)}")


def _summary(tally: Tally) -> str:
    prompts, junk = tally.total(), tally[False, "saved"]
    lasting = sum(count for (label, _), count in tally.items() if label)
    noticed = lasting - tally[True, "ignored"]
    hinted = tally[True, "hinted"] + tally[False, "hinted"]
    return (
        f"{prompts:,} prompts; saved {tally[True, 'saved']} lasting and {junk} not ({1000 * junk / prompts:.1f} per "
        f"1,000); hinted {hinted} ({hinted / prompts:.1%}); "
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
