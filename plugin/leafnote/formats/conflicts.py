"""Git's conflict markers: find them, and recover the versions that they hold."""

OURS, BASE, THEIRS, END = "<<<<<<<", "|||||||", "=======", ">>>>>>>"


def _marker(line: str) -> str:
    return line[:7] if line[:7] in (OURS, BASE, THEIRS, END) and not line[7:8].strip() else ""


def first_marker(text: str) -> int:
    """The number of the line that opens a conflict, or 0. One shown inside a code fence is an example."""
    if OURS not in text:
        return 0
    opened, fenced = 0, False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(("```", "~~~")) and not opened:
            fenced = not fenced
        elif _marker(line) == OURS and not fenced:
            opened = number
        elif _marker(line) == END and opened:
            return opened
    return 0


def sides(text: str) -> tuple[str, str]:
    """Our version and theirs of a file with markers."""
    ours: list[str] = []
    theirs: list[str] = []
    within = END
    for line in text.split("\n"):
        marker = _marker(line)
        if marker == OURS or (marker and within != END):
            within = marker
            continue
        if within in (OURS, END):
            ours.append(line)
        if within in (THEIRS, END):
            theirs.append(line)
    return "\n".join(ours), "\n".join(theirs)
