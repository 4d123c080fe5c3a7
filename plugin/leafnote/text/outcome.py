"""Tell from its output that a command failed, where a pipe or a later command hid its status."""

from __future__ import annotations

import re

READ_ENDS = 20_000  # Characters at each end of the output.
SUMMARY_LINES = 6
SIGNS = (
    "error|err!|fail|fatal|exception|panic|denied|refused|rejected|not found|no such|cannot|can't|could not|couldn't"
    "|unable|invalid|missing|mismatch|conflict|timed out|already|not allowed|unsupported|killed"
    "|错误|失败|异常|无法|找不到|拒绝"
)
# What these print is somebody else's text, or none. Those of the second kind count as any program's subcommand.
PRINTERS = (
    "cat bat head tail less more grep egrep fgrep rg ag sed awk cut tr sort uniq wc tee nl jq yq diff column strings"
    " zcat zgrep echo printf ls find fd tree cd pushd popd pwd export set source . true : sleep xargs for done fi"
    " journalctl dmesg man history leafnote get-content select-string select-object write-output set-location"
)
PRINTING = ("log", "logs", "show", "diff", "grep", "blame", "status", "view", "--help", "--collect-only")
PASSED = r"\b(?:PASS|PASSED|XFAIL|SKIPPED)\b|^\s*(?:[✓✔√]|ok\b|=== RUN)|\.\.\. ok$"  # Whatever the test's name says.
NOISE = r"(?i)\x1b\[[\d;]*m|\b(?:0|no) (?:errors?|fail\w*)|\b(?:errors?|fail\w*)[:= ]+0\b"
SUCCEEDED = r"(?im)\b[1-9]\d* pass(?:ed|ing)\b|^(?:ok|pass)\b|\bsuccess|\bsucceeded"


def hidden_failure(line: str, output: str) -> str:
    """The output of a shell line that ended well, without the tests that passed, if a program in it failed."""
    output = (output if len(output) <= 2 * READ_ENDS else f"{output[:READ_ENDS]}\n{output[-READ_ENDS:]}").strip()
    has_failed, lowered = _known_outcome(line.strip(), output), output.lower()
    is_likely = any(sign in lowered for sign in SIGNS.split("|")) if has_failed is None else has_failed
    if not (is_likely and _runs_a_program(line)):
        return ""  # Most lines end here, before any pattern is compiled.
    lines = re.sub(NOISE, "", output).splitlines()
    said, summary = "\n".join(one for one in lines if not re.search(PASSED, one)), "\n".join(lines[-SUMMARY_LINES:])
    # A run that passes may log the errors that its tests provoke, so only what follows its summary counts.
    has_passed = re.search(SUCCEEDED, summary) and not re.search(r"(?i:\b[1-9]\d* (?:fail|error))|\bFAIL", summary)
    rest = re.split(SUCCEEDED, summary)[-1].partition("\n")[2] if has_passed else said
    return said if has_failed or re.search(rf"(?i)(?<![_/])(?:{SIGNS})(?![a-z]*[_/])", rest) else ""


def _known_outcome(line: str, output: str) -> bool | None:
    """Whether it failed, where the line's status, an `|| echo` or an `echo $?` tells."""
    is_piped = "|" in line.replace("||", "") and "pipefail" not in line
    fallback = "".join(line.partition("|| echo ")[2].lstrip("\"'").split("$")[0].split()[:1]).rstrip("\"';)")
    if fallback and f"\n{fallback}" in f"\n{output}":
        return True
    if line.rstrip("\"'").endswith("$?") and "||" not in line and not is_piped:
        return output[-1:] != "0" or output[-2:].isdecimal()
    return None if is_piped or ";" in line or "\n" in line or ("||" in line and not fallback) else False


def _runs_a_program(line: str) -> bool:
    """Whether the output is that of a program whose status was dropped, and of no file that was there before."""
    import shlex

    from leafnote.text.shell import commands, simple_commands
    from leafnote.text.shell_files import files_of

    def prints(command: list[str]) -> bool:
        return command[0].lower() in PRINTERS.split() or any(word in PRINTING for word in command[1:4])

    run = [found for simple in simple_commands(line) if (found := commands(shlex.join(simple.words)))]
    shown = set(files_of(line, {"cat", "head", "tail", "grep", "rg", "sed", "awk"})) - set(files_of(line, {"tee"}))
    return not shown and any(not any(map(prints, nested)) for nested in run[:-1])
