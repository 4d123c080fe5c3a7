"""Fill the variables of wording that was rendered earlier. A warm hook cannot afford Jinja."""

from __future__ import annotations

SLOT = "\0"  # Stands on both sides of a variable's name.
ARGUMENTS = ("name", "leaf")  # The variables that stand in suggested commands, and that a clone can choose.


def quoted(values: dict[str, object]) -> dict[str, object]:
    """For a text that suggests a command. It may be pasted into a shell."""
    from leafnote.system.launcher import shell_word  # Most prompts get no such text.

    return values | {key: shell_word(str(values[key])) for key in ARGUMENTS if values.get(key)}


def fill(wording: str, values: dict[str, object]) -> str:
    pieces = wording.split(SLOT)
    if "leafnote" in pieces[1::2]:
        from leafnote.system.launcher import agent_command

        values = quoted(values) | {"leafnote": values.get("leafnote") or agent_command()}
    pieces[1::2] = [str(values.get(name, "")) for name in pieces[1::2]]
    return "".join(pieces)
