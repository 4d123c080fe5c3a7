"""Remake docs/images/view-*.png from the invented sample projects of the routing benchmark.

Needs playwright, a `chromium` on the PATH, and a Chinese font.
"""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from leafnote.system.disk import XDG

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from support.scratch import Scratch  # noqa: E402

SAMPLES = {"en": ("fernhollow", "shop-en.json"), "zh": ("qinghe-logistics", "logistics-zh.json")}
PROMPTS = 150
WINDOW_WIDTH = 1400


def sample_page(folder: Path, language: str) -> Path:
    """Build a project that has been in use for a while, and write its page."""
    name, file = SAMPLES[language]
    sample = json.loads((ROOT / "benchmarks/data/routing/tuning" / file).read_text("utf-8"))
    project = Scratch(folder / name)
    project.git("init", "-q")
    project.cli("init", "--lang", language)
    for number, note in enumerate(sample["notes"]):
        age = number * 37 % 87  # Spreads the notes over the 90 days that feedback lasts.
        fields = {"tags": note["tags"], "metadata": {"cues": note["cues"]}}
        project.note(note["name"], note["body"], note["type"], note["description"], age, **fields)
    project.tree(
        {leaf["path"]: leaf["label"] for leaf in sample["leaves"]},
        {note["name"]: note["leaves"] for note in sample["notes"]},
        core=[leaf["path"] for leaf in sample["leaves"] if leaf["in_core"]],
    )
    project.cli("archive", sample["notes"][-1]["name"])
    for case in sample["prompts"][:PROMPTS]:
        project.ask(case["prompt"])
    return Path(project.json("view")["path"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        # Keeps the person's own settings and notes out of the pictures.
        os.environ.update({f"XDG_{kind}_HOME": f"{folder}/{kind}" for kind in XDG}, HOME=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in SAMPLES:
            page = browser.new_page(viewport={"width": WINDOW_WIDTH, "height": 900}, offline=True)
            page.goto(sample_page(Path(folder), language).as_uri())
            page.screenshot(path=ROOT / f"docs/images/view-{language}.png", full_page=True)


if __name__ == "__main__":
    main()
