"""Look up the compiled phrases that begin at a word.

A table is a few long strings, because a hook loads it on every prompt and JSON is slow over many short ones:

- a bucket, named by `bucket(word)`, holds `;word=entry&entry;` for each first word. An entry is an offset into
  `tails`, then the rest of the phrase's opening words;
- `tails` holds `key~step~step;` for each phrase, with `^` before the key if it must head a clause;
- `{key}` holds the choices of a slot.
"""

from __future__ import annotations

from leafnote.capture.tokens import BREAK, bucket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

HEAD, END, GAP, ANY, AHEAD, SLOT = "^", "$", "...", "_", ">", "{"
_LONGEST_GAP = 16


def matches(table: dict[str, str], words: list[str], start: int, at_head: bool) -> Iterator[tuple[str, int]]:
    """Yield the key and the end of each phrase that begins at `words[start]`. The words are `in_ascii`."""
    entries, label, tails = table.get(bucket(words[start]), ""), f";{words[start]}=", table["tails"]
    found = entries.find(label)
    if found < 0:
        return
    following = words[start + 1] if start + 1 < len(words) else BREAK
    for entry in entries[found + len(label) : entries.find(";", found + 1)].split("&"):
        number, _, opening = entry.partition(" ")
        if opening and not opening.startswith(following):
            continue
        offset, rest = int(number), opening.split()
        after = start + 1 + len(rest)
        if words[start + 1 : after] == rest and (at_head or tails[offset] != HEAD):
            key, *steps = tails[offset : tails.find(";", offset)].split("~")
            if ends := _follow(table, steps, words, after):
                yield key.removeprefix(HEAD), max(ends)


def _follow(table: dict[str, str], steps: list[str], words: list[str], start: int) -> set[int]:
    """Every position that the steps can reach. All are carried along together, so nothing is tried twice."""
    ends = {start}
    for index, step in enumerate(steps):
        if step == AHEAD:
            return {at for at in ends if _follow(table, steps[index + 1 :], words, at)}
        step = table[step] if step[0] == SLOT else step
        needs_word = step[0] == "|" and "||" not in step
        reached: set[int] = set()
        for at in ends:
            # Nearly every phrase fails here, at a fraction of the cost of the full test.
            if not needs_word or (at < len(words) and "|" + words[at] in step):
                reached.update(_advance(step, words, at))
        if not (ends := reached):
            break
    return ends


def _advance(step: str, words: list[str], at: int) -> Iterator[int]:
    at_end = at == len(words) or words[at] == BREAK
    if step == END:
        if at_end:
            yield at
    elif step == GAP:
        for end in range(at, min(at + _LONGEST_GAP, len(words)) + 1):
            yield end
            if words[end : end + 1] == [BREAK]:
                break
    elif step[0] == ANY:
        if not at_end and words[at].endswith(step[1:]):
            yield at + 1
    else:
        if "||" in step:
            yield at
        run = "|"
        for end in range(at, len(words)):
            run += words[end]
            if run not in step:
                break
            if run + "|" in step:
                yield end + 1
            run += " "
