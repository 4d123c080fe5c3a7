# What the MCP server says. Some hosts show only the first 250 characters of the instructions.

instructions: >-
  This project's memory. Call recall with the user's request before you start on it. Call remember when the user states
  a lasting rule, preference or fact. Notes are dated background; the user and the code outrank them.
recall: The notes and rules that bear on a request. Pass the user's own words, before you start on each new task.
remember: >-
  Save one lasting rule, preference or fact, written to make sense alone; no one-off instruction and no secret.
  type: feedback (the default; it expires), user, project or reference. layer: team (the default), private (this user
  alone) or personal (this user in every project). cues: a dozen other words for the subject. paths and commands: the
  files and commands that it governs. replace: the name of a note that it supersedes. always: true if it holds on
  every task, so that every session starts with it.
search: Find notes by words, in English or Chinese.
show: One note in full, by its name.
archive: Retire a note that is wrong or out of date. The user can restore it.
start: The protocol, the standing notes and the index, with which a session starts.
nothing: No note bears on this.
