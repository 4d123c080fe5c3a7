"""Derive the Traditional Chinese templates from the Simplified ones: `python lexicon/traditional.py TEMPLATES`."""

import re
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from opencc import OpenCC

# Each region's OpenCC configuration, in the order of the columns of `traditional.txt`.
REGIONS = {"zh-TW": "s2twp", "zh-HK": "s2hkp"}
# Every project loads all the phrases, and matches them in Simplified characters. A copy would only slow each prompt.
SHARED = "capture.yaml"


def build(templates: Path) -> None:
    source = templates / "zh"
    paths = [path for path in source.rglob("*") if path.is_file() and path.name not in (SHARED, ".DS_Store")]
    for region in REGIONS:
        convert = converter(region)
        shutil.rmtree(templates / region, ignore_errors=True)
        for path in paths:
            target = templates / region / path.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(convert(path.read_text("utf-8")), "utf-8", newline="\n")


def converter(region: str) -> Callable[[str], str]:
    """OpenCC converts what lies between the words of `traditional.txt`."""
    lines = Path(__file__).with_name("traditional.txt").read_text("utf-8").splitlines()
    rows = (line.split() for line in lines if line and not line.startswith("#"))
    column = list(REGIONS).index(region)
    words = {word: forms[column % len(forms)] for word, *forms in rows}
    listed = re.compile(f"({'|'.join(sorted(words, key=len, reverse=True))})")
    opencc = OpenCC(REGIONS[region])
    return lambda text: "".join(words.get(piece) or opencc.convert(piece) for piece in listed.split(text))


if __name__ == "__main__":
    build(Path(sys.argv[1]))
