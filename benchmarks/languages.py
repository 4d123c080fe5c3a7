"""Recall and quiet on translations of one project, beside English: `python -m benchmarks.languages`.

`data/languages/README.md` describes the translations, and docs/languages.md the measures.
"""

import json
from functools import partial

from benchmarks.routing import DATA, Project, leafnote_router, measure

TRANSLATIONS = DATA.parent / "languages"
LANGUAGES = ("de", "es", "ru", "ja")
COLUMNS = ("whole", "shown", "precision", "quiet")


def original() -> Project:
    """Without its Chinese prompts and cues, which were not translated."""
    project: Project = json.loads((DATA / "heldout" / "pipeline-en.json").read_text("utf-8"))
    return {
        "leaves": project["leaves"],
        "notes": [note | {"cues": list(filter(str.isascii, note["cues"]))} for note in project["notes"]],
        "prompts": [case for case in project["prompts"] if case["prompt"].isascii()],
    }


def translated(language: str) -> Project:
    project, texts = original(), json.loads((TRANSLATIONS / f"{language}.json").read_text("utf-8"))
    return {
        "leaves": [leaf | {"label": texts["leaves"][leaf["path"]]} for leaf in project["leaves"]],
        "notes": [note | texts["notes"][note["name"]] for note in project["notes"]],
        "prompts": [case | {"prompt": text} for case, text in zip(project["prompts"], texts["prompts"], strict=True)],
    }


def row(text: str, setting: str) -> list[str]:
    """The figures for the project in one language, with `language:` set to the same or another."""
    project = original() if text == "en" else translated(text)
    router = partial(leafnote_router, language="" if setting == "en" else setting)
    plain, with_cues = (measure([project], router, cues) for cues in (False, True))
    return [text, setting, *(f"{plain[column]:.2f} / {with_cues[column]:.2f}" for column in COLUMNS)]


def main() -> None:
    pairs = [("en", "en"), *((language, setting) for language in LANGUAGES for setting in ("en", language))]
    pairs += [("en", language) for language in LANGUAGES]
    rows = [["text", "setting", *COLUMNS], ["---"] * (2 + len(COLUMNS)), *(row(*pair) for pair in pairs)]
    print(f"Languages: 1 project, {len(original()['prompts'])} prompts, without cues / with cues\n")
    print("\n".join(f"| {' | '.join(cells)} |" for cells in rows), end="\n\n")


if __name__ == "__main__":
    main()
