"""Choose the leaf for a new note."""

from collections import Counter
from functools import cache
from math import sqrt

from leafnote.memory.tree import Tree
from leafnote.text import lexicon
from leafnote.text.bridge import mentions
from leafnote.text.prompts import ends
from leafnote.text.query import read_prompt
from leafnote.text.terms import native_terms, terms

# A shared word earns a leaf about one point. A starter leaf's label is so general that a few are chance. Chosen by
# reading where the notes of the real recall set land.
OWN_LEAF_POINTS = 1.0
STARTER_POINTS = 4.5
TELLING_WEIGHT = 0.35
LEAST_MENTION = 0.75  # The word itself, or its translation in a programming sense.


def pick_leaves(tree: Tree, note_type: str, text: str, language: str = "") -> list[str]:
    """The core for a preference; else the leaf whose label clearly speaks for the text, if there is one."""
    if note_type == "user" and tree.core:
        return tree.core[:1]
    labels = {path: _terms(path, leaf.label, language) for path, leaf in tree.leaves.items() if path not in tree.core}
    text = ends(text)
    weights, said = read_prompt(text, language).weights, Counter(terms(text) + native_terms(text, language))
    registers = lexicon.registers(weights)
    points = dict.fromkeys(labels, 0.0)
    for term in (term for term in weights if weights[term] > TELLING_WEIGHT or registers.get(term) == "technical"):
        holders = {path: label[term] for path, label in labels.items() if label.get(term, 0) >= LEAST_MENTION}
        for path, count in holders.items():
            points[path] += sqrt(min(count, 2) * min(said[term], 3)) / len(holders)
    own = [path for path in points if not tree.leaves[path].starter and points[path] >= OWN_LEAF_POINTS]
    ranked = sorted(own or points, key=lambda path: -points[path])
    runner_up = points[ranked[1]] if len(ranked) > 1 else 0
    return ranked[:1] if own or (ranked and points[ranked[0]] >= max(STARTER_POINTS, 2 * runner_up)) else []


@cache
def _terms(path: str, label: str, language: str) -> dict[str, float]:
    return mentions(f"{path}\n{label}", language)
