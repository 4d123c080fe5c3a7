"""Fill the variables of wording that was rendered earlier. A warm hook cannot afford Jinja."""

from __future__ import annotations

from leafnote.system import launcher

SLOT = "\0"  # Stands on both sides of a variable's name.


def fill(wording: str, values: dict[str, object]) -> str:
    pieces = wording.split(SLOT)
    if "leafnote" in pieces[1::2] and "leafnote" not in values:
        values["leafnote"] = launcher.agent_command()
    pieces[1::2] = [str(values.get(name, "")) for name in pieces[1::2]]
    return "".join(pieces)
