"""What a repository's own rule files add to its real prompts: `python -m benchmarks.sections [--split heldout]`.

Every rule file is routed, as for a host that loads none of them itself.
"""

import argparse
import hashlib
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import histories, quiet, routing
from benchmarks.sweep import each_value
from leafnote.cache.postings import put_section
from leafnote.cache.terms import TermIndex
from leafnote.memory.rule_sections import Section, read_rule_file
from leafnote.recall.excerpt import best_part
from leafnote.recall.gate import decide
from leafnote.recall.scoring import score
from leafnote.text.prompts import ends

LABELS = routing.DATA / "sections.tsv"
PROMPTS_OF_A_REPOSITORY = 300
LONGEST_SENT = 700
SAMPLED_OF_A_REPOSITORY = 5

_RULE_FILE = re.compile(
    r"(?:^|/)(?:(?:CLAUDE|AGENTS|GEMINI)\.md|\.cursorrules|\.(?:claude|cursor)/rules/.*\.mdc?"
    r"|\.github/(?:copilot-instructions|instructions/.*)\.md)$"
)


@dataclass(frozen=True)
class Sent:
    prompt: histories.Prompt
    name: str
    score: float
    text: str

    @property
    def id(self) -> str:
        """What a label refers to. It holds none of the text."""
        return f"{self.prompt.id}-{hashlib.sha1(self.name.encode()).hexdigest()[:6]}"


def read_sections(source: histories.Source, clones: Path) -> dict[str, Section]:
    sections: dict[str, Section] = {}
    for path in histories.git(source, clones, "ls-tree", "-r", "-z", "--name-only", source.commit).split("\0"):
        if _RULE_FILE.search(path) and "node_modules/" not in path:
            text = histories.git(source, clones, "show", f"{source.commit}:{path}").replace("\r\n", "\n")
            sections |= {f"{path}#{section.slug}": section for section in read_rule_file(path, text).sections}
    return sections


def replay(prompts: list[histories.Prompt], sections: dict[str, Section]) -> Iterator[Sent]:
    """The sections that the prompts get: each once a session, and cut to its best part."""
    index = TermIndex.in_memory()
    with index.batch():
        for name, section in sections.items():
            put_section(index, name, section.heading, section.body)
    seen = set()
    for prompt in prompts:
        scores = score(index, ends(prompt.text))
        for choice in decide(scores).sections:
            if choice.form and (prompt.session, choice.name) not in seen:
                seen.add((prompt.session, choice.name))
                text = best_part(sections[choice.name].body, scores.terms, LONGEST_SENT)
                yield Sent(prompt, choice.name, choice.score, text)


def report(repositories: list[quiet.Repository], rules: dict[str, dict[str, Section]], show: bool) -> None:
    labels = {row["id"]: row["useful"] == "yes" for row in histories.read_table(LABELS)}
    costs, sample = [], []
    for repository in quiet.each_unseen(repositories):
        if sections := rules[repository.source.repo]:
            prompts = repository.prompts[:PROMPTS_OF_A_REPOSITORY]
            sent = list(replay(prompts, sections))
            costs.append(sum(len(one.name) + len(one.text) for one in sent) / len(prompts))
            # Chosen by id, so that most of the sample stays when a number changes.
            sample += sorted(sent, key=lambda one: random.Random(one.id).random())[:SAMPLED_OF_A_REPOSITORY]
    judged = [labels[one.id] for one in sample if one.id in labels]
    print(f"Sections, {len(costs)} repositories: {sum(costs) / len(costs):.0f} characters a prompt,", end=" ")
    print(f"{max(costs):.0f} at most; useful {sum(judged)} of {len(judged)}, {len(sample) - len(judged)} unlabelled")
    for one in sample if show else ():
        if one.id not in labels:
            print(f"\n{one.id} {one.score:.2f} {one.name}\nprompt: {one.prompt.text[:500]!r}\nsection: {one.text!r}")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sections", description="Measure recall of rules.")
    quiet.add_options(parser)
    parser.add_argument("--unlabelled", action="store_true", help="print the sampled pairs that need a label")
    options = parser.parse_args(argv)
    repositories = quiet.read_repositories(options.split, options.clones)
    rules = {one.source.repo: read_sections(one.source, options.clones) for one in repositories}
    for _ in each_value(options.sweep):
        report(repositories, rules, options.unlabelled)


if __name__ == "__main__":
    main()
