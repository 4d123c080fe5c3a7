"""Qwen Code."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from leafnote.hosts.host import AFTER_TOOL, BEFORE_TOOL, FAILURE, PROMPT, START, STOP, Hook, Host
from leafnote.text.plain import text_at
from leafnote.text.prompts import from_person

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.hosts.host import Event
    from leafnote.hosts.sessions import Folders, Transcript


class Qwen(Host):
    name = "qwen"
    hooks = (
        Hook("SessionStart", START),
        Hook("UserPromptSubmit", PROMPT),
        Hook("Stop", STOP),
        Hook("PreToolUse", BEFORE_TOOL, "^run_shell_command$"),
        Hook("PostToolUse", AFTER_TOOL, "^(run_shell_command|read_file|write_file|edit)$"),
        Hook("PostToolUseFailure", FAILURE, "^run_shell_command$"),
    )
    local_file = team_file = ".qwen/settings.json"
    user_file = "settings.json"
    home_folder = ("QWEN_HOME", ".qwen")
    takes_comments = True
    takes_shell = True
    session_variable = "QWEN_CODE_SESSION_ID"
    shell_tools = ("run_shell_command",)
    context_on = AFTER_TOOL
    resume_keeps_start = False
    human_marks = (b'"real_user"',)

    def read(self, payload: dict[str, object]) -> Event:
        event = super().read(payload)
        event.prompt = from_person(text_at(payload, "submitted_prompt")) or event.prompt
        if event.kind == PROMPT and not event.prompt:
            event.kind = ""  # The prompt event also fires after each tool result.
        return event

    def failure(self, payload: dict[str, object]) -> str:
        error = text_at(payload, "error")
        _, is_report, output = error.partition("\nOutput: ")
        return output.rpartition("\nError: ")[0] or output if is_report else error

    def loaded_rules(self, root: str, launched_in: str, files: Collection[str]) -> set[str]:
        from leafnote.hosts.rules import below, down_to, present

        loaded = present(root, down_to(root, launched_in), "QWEN.md", "AGENTS.md").intersection(files)
        return loaded | {file for file in below(files, ".qwen/rules") if file.startswith(".qwen/")}

    def follows_imports(self, file: str) -> bool:
        return True

    def human_text(self, line: object) -> str:
        if text_at(line, "provenance") != "real_user":
            return ""
        return text_at(line, "systemPayload", "displayText") or text_at(line, "message", "parts")

    def transcripts(self, folders: Folders) -> Iterator[Transcript]:
        from leafnote.hosts.sessions import transcripts_by_cwd

        return transcripts_by_cwd(self.own_folder(), "projects/*/chats/*.jsonl", folders)


HOST = Qwen()
