# The commands' help. A parameter's text is at `<command>.<parameter>`, or at `any.<parameter>`.

usage: 'Usage: {{ usage }} [OPTIONS]'
meaning: '{{ text }}{% if choices %} One of {{ choices }}.{% endif %}{% if default %} Default: {{ default }}.{% endif %}'
missing: '{{ name }} is missing. See `{{ command }} --help`.'
invalid: That is no valid value for {{ name }}.{% if choices %} Use one of {{ choices }}.{% endif %} See `{{ command }} --help`.
wrong_usage: '{{ detail }} (see `{{ command }} --help`)'

leafnote: 'Memory for coding agents: Markdown notes in your repository, recalled by hooks.'
any.version: Show the version.
any.install_completion: Install completion for the current shell.
any.show_completion: Print the completion script for the current shell.
any.as_json: Print JSON.
any.name: The note's name.
any.path: The leaf's path, such as backend/payments.
any.evict: The note to archive if the type is at its cap.
any.layer: 'The layer to look in. Default: the first that has the note.'

init: Set up this project's memory and register the hooks. Safe to repeat.
init.lang: 'The project''s language, such as en, zh, zh-TW, de or pt-BR. Default: as it is, else English or Chinese by the locale.'
init.host: 'The host to register with; repeat for several. Default: the hosts that are set up here, else claude.'
init.scope: 'Whom the hooks are for: you in this project (local), the team (committed), or you in all of your projects (user).'
init.private: 'Keep the memory to yourself: nothing is written that git could commit.'
init.templates: 'A company''s template: a folder or a git URL, with an optional @REF.'
init.update: Bring the project to its template's present state, and keep what the project changed.
init.overwrite: Where the project has changed something of the template's, take the template's version.
init.dry_run: Only show what the template would change.
init.reader: Let the host's small model read your prompts for what should last. It is set for all of your projects.
uninstall: Remove the hooks and permissions that init registered. The notes stay.
uninstall.host: 'Only this host. Default: all.'
uninstall.scope: 'Only this scope. Default: this project''s hooks, but for those that the team has committed.'
demo: Show the whole loop in a temporary project.
demo.lang: en, zh, zh-TW or zh-HK.
guide: Print one of the agent's skills.
guide.topic: Which skill.
hook: Answer one hook event from standard input. The hosts run this.
mcp: Serve the memory over MCP, on standard input and output, to an agent that has no hooks.

add: Save a note.
add.text: What to remember, or - to read it from standard input.
add.type: The note's type. The default is feedback, the only one that expires.
add.layer: 'Who gets it: the team, you in this project (private) or you in every project (personal). Default: team; private for a user note, or with no team layer.'
add.name: 'The file''s name. Default: made from the text.'
add.description: 'One line for the index. Default: the text''s heading or first paragraph.'
add.tag: A tag; repeat, or separate with commas.
add.leaf: 'A leaf to file it under; repeatable. Default: the best match.'
add.cue: Words that someone would type when the note matters; repeat, or separate with commas.
add.path: A gitignore pattern of files that the note governs; repeatable.
add.command: A command that the note governs, such as "git push --force"; repeatable.
add.replace: A note that this one supersedes. It is archived, and passes on its type, leaves, cues and triggers unless you give others.
add.expires: 'Its last day, as YYYY-MM-DD, for a rule that holds only for a while.'
add.always: 'A standing note: it holds on every task, so every session starts with it.'
list: List the notes.
list.type: Only this type.
list.layer: 'Only this layer. Default: all but rules.'
list.archived: List the archive instead.
show: Show one note, with its leaves, cues and triggers.
edit: Open a note in $EDITOR, then check it.
archive: Move a note to the archive.
restore: Bring a note back from the archive. An expired one is renewed.
promote: Keep a note for good.
promote.type: 'The type that it becomes. Default: the one that it has.'
promote.always: Make it a standing note, which every session starts with, or an ordinary one again.
forget: Delete a note and this machine's copies of it, without asking.
move: Move notes to another layer, with their leaves.
move.names: One or more notes.
move.to: The layer that they go to.
mute: Keep a note, a section or a whole rule file out of your own sessions.
mute.name: A note's name, a section's, or a rule file's path.
unmute: Undo mute.

search: Find notes, in either language.
search.words: What to look for.
search.archived: Search the archive too.
route: Explain what a prompt, a file or a command would be given.
route.prompt: A prompt, as the first of a session.
route.path: A file, to match against path triggers.
route.command: A shell line, to match against command triggers.
route.host: 'The host, which decides the rule files that it needs. Default: claude.'
eval: Score the routing on labelled prompts.
eval.cases: A JSON Lines file; each line has "prompt" and "expect", a list of note names.
log: See what was injected, why, and its size.
log.limit: How many of the latest entries.

tree: Show the leaves, their notes, the core and the unassigned.
tree.grow: Ask the reader for leaves that fit the notes which have none.
tree.yes: Apply what --grow proposes.
leaf: Change the leaves of the topic tree.
leaf add: Add a leaf.
leaf add.label: '100 to 300 words: the entities, events and words that should route a prompt here.'
leaf add.core: Put it in the core.
leaf move: Move a leaf, with its notes.
leaf move.new_path: Its new path.
leaf remove: Remove a leaf. Its notes stay.
leaf core: Put a leaf in the core, which every session gets, or take it out.
leaf core.on: In or out.
assign: Put a note in exactly these leaves.
assign.leaves: One or more leaf paths.
assign.add: Keep the leaves that it has, too.

status: Show caps, expiry, the tree, and whether the hooks are firing.
doctor: Check the memory and the hooks. Exits 1 on errors.
doctor.fix: Mend what is safe to mend.
doctor.dry_run: Show what --fix would mend, and change nothing.
doctor.strict: Exit 1 on warnings too.
import: Bring in Claude Code's auto memory, a folder of notes, rule files, or an archive from export.
import.path: 'A folder or a file. Default: this project''s auto memory.'
import.layer: 'The layer that the notes go to. Default: private.'
import.yes: Do not ask first.
import.raise_caps: Raise the caps, instead of archiving what does not fit.
export: Write your personal notes, and your private notes of all projects, to one archive for another machine.
export.file: The archive to write, such as ~/leafnote.zip.
learn: Read what you said, past sessions included, and keep, share, edit or drop the notes that are proposed.
learn.save: Save these numbers of the last list, such as 2 or 1,3-5; repeatable.
learn.drop: Drop these numbers of the last list, for good; repeatable.
learn.layer: 'The layer that the notes go to. Default: private.'
learn.yes: Send past sessions to the reader without asking.
learn.request: Print the next request for a reader, or nothing if all is read.
learn.answer: Apply the answer to that request. With -, it is read from standard input.
view: Write the memory as one offline HTML page.
view.output: 'Where to write it. Default: in your cache folder, outside the project.'
