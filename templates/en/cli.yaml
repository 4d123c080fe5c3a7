# What the commands print.

skill_command: If the shell does not find `leafnote`, use the full command that the project memory gave when the session started.
aborted: Stopped.
compiling: Compiling notes
field: '{{ label }}: {{ value }}'
column_name: name
column_type: type
column_description: description
column_created: created
column_expires: expires
column_tags: tags
column_leaves: leaves
column_cues: cues
column_paths: given as context for files that match
column_commands: reminds once before the commands
column_source: source
column_author: only for
column_path: path
column_score: score
column_note: note
column_leaf: leaf
column_sent: sent
column_why: why
column_matched: matched
column_measure: measure
column_value: value
column_notes: notes
column_cap: cap
column_action: action
column_layer: layer
column_rule: section of a rule file
column_number: '#'
column_sessions: sessions
column_last: last said
column_said: what you said
described: '{% if muted %}(muted) {% endif %}{% if always %}(always) {% endif %}{{ description }}'

# init and uninstall
file_created: created {{ path }}
file_renewed: renewed {{ path }}
file_kept: kept your {{ path }}
template_added: added {{ path }}
template_updated: updated {{ path }}
template_archived: archived {{ path }}, which the template dropped
template_removed: removed {{ path }}, which the template no longer puts there
template_kept: kept your version of {{ path }}{% if keys %} ({{ keys }}){% endif %}, since the template changed it too
template_done: '{% if not count %}The template has not changed.{% elif dry_run %}That is what an update would do. Nothing was changed.{% else %}The template is applied. `{{ leafnote }} doctor` lists where the project still differs from it.{% endif %}'
dry_run_what: --dry-run and --overwrite go with --update or --templates
merge_driver: Set up the git merge driver for MEMORY.md and assignments.json.
registered: Registered the {{ host }} hooks in {{ file }}{% if scope == "local" %}, for you alone; the file stays out of git{% elif scope == "team" %}; commit it, and it does nothing for a teammate who lacks leafnote{% else %}, for all of your projects{% endif %}.
registered_already: The {{ host }} hooks in {{ file }} are up to date.
allowed: 'The agent may run these without asking: {{ commands }}. None of them deletes a note.'
portable_needs_path: These hooks look for `leafnote` on the PATH, and it is not there now. Add its folder to the PATH.
worktrees: 'A new git worktree will lack these hooks: run `{{ leafnote }} init --host {{ host }}` in it, or add `--scope user` once for all of them.'
found: 'Already here:'
found_rules: '- {{ count }} rule section(s) in {{ files }}. An agent that does not load them itself now gets each when it matters. To see them: {{ leafnote }} list --layer rules'
found_sessions: '- {{ count }} past session(s). To pick notes from what you said in them: {{ leafnote }} learn'
found_large_history: '- More past sessions than can be counted in a moment. To pick notes from those of this project: {{ leafnote }} learn'
found_auto_memory: '- {{ count }} file(s) of Claude Code''s auto memory, in {{ folder }}.{% if is_on %} To keep one memory, set "autoMemoryEnabled": false in .claude/settings.local.json.{% endif %} To bring them in: {{ leafnote }} import'
english_wording: Notes are written and recalled in {{ language }}. leafnote has no texts in that language, so its own stay in English.
ready: leafnote is ready in {{ root }}.{% if hooks %} Tell your agent "from now on, …", then look at `{{ leafnote }} status`.{% endif %}
ready_everywhere: leafnote is ready in all of your projects, and puts no file into them. Tell your agent "from now on, …", then look at `{{ leafnote }} status`.
ready_private: 'Your notes on this project go to {{ folder }}, which git never commits.{% if shared %} The team has notes here too, and `add` saves to those unless you give `--layer private`.{% endif %}'
reader_offer: By themselves, the rules notice about a fifth of what you want remembered. The reader notices most of it. It sends your prompts, and a little of each reply, to the small model of the host that already heard them. That takes about one call for every four prompts, from your allowance.
reader_ask: Turn the reader on?
reader_command: 'To turn it on: {{ leafnote }} init --reader host'
reader_host: 'The reader is on for all of your projects ({{ file }}). To turn it off: {{ leafnote }} init --reader off'
reader_off: 'The reader is off ({{ file }}). To turn it on: {{ leafnote }} init --reader host'
reader_outranked: 'In this project it stays {% if is_on %}on{% else %}off{% endif %}, since another setting outranks that one: see `reader` and `capture` in each config.yaml.'
doubled: '{{ file }} also has leafnote hooks that were registered by hand. Remove those, or the agent gets things twice.'
merge_driver_removed: Removed the git merge driver. `{{ leafnote }} init --host none` sets it up again.
unregistered: Removed the {{ host }} hooks from {{ file }}.
still_registered: 'Hooks remain in {{ file }}. To remove them{% if folder %}, run this in {{ folder }}{% endif %}: {{ leafnote }} uninstall --host {{ host }} --scope {{ scope }}'
uninstalled: Your notes are still where they were.
nothing_registered: There were no hooks to remove.

# Notes
added: Saved {{ path }}{% if expires %} (expires {{ expires }}){% endif %}
seen_by_team: Your team gets it once it is committed.
seen_by_author: Only your sessions get it, but your team can read it once it is committed.
seen_by_private: 'It is private: only you get it, in this project.{% if has_team %} To share it: {{ leafnote }} move {{ name }} team{% endif %}'
seen_by_personal: 'It is personal: only you get it, in every project.'
standing: 'It is a standing note: every session starts with it.'
left_for_hook: The {{ layer }} layer cannot be written from here, so the next hook will save the note there. Nothing more is needed.
namesake: '{{ path }} has the same name. Only the first of private, team and personal is sent.'
renamed: It is named {{ name }}, as the name that you gave is taken or not valid.
picked_leaf: 'Filed under {{ leaves }}. To change that: {{ leafnote }} assign {{ name }} LEAF'
masked: A secret or private text in it was masked, and was written nowhere.
said_on: '{{ text }} (said on {{ day }})'
replaced: Archived {{ name }}, which it replaces.
inherited: '  It inherits its {{ label }}: {{ value }}'
inherited_type: type
inherited_leaves: leaves
inherited_cues: cues
inherited_paths: path triggers
inherited_commands: command triggers
evicted: '{{ type }} was at its cap, so {{ name }} was archived. To choose differently: {{ leafnote }} restore {{ name }} --evict NAME, or next time add --evict NAME.'
no_need_to_evict: There was room, so {{ name }} stays.
near_duplicate: 'It is a near-duplicate of {{ name }} ("{{ text }}"). To keep only the new one: {{ leafnote }} archive {{ name }}'
rival: 'It may contradict {{ name }} ("{{ text }}"). If that no longer holds: {{ leafnote }} archive {{ name }}, or next time add --replace {{ name }}.'
no_cues: It has no cues. With --cue (other words for its subject) a note is found far more often.
no_notes: There are no such notes yet.
edited: '{{ path }} is readable, and in the index.'
archived: 'Archived as {{ path }}. Undo: {{ leafnote }} restore {{ name }}'
restored: Restored {{ path }}{% if expires %} (expires {{ expires }}){% endif %}
promoted: Kept for good as {{ path }}
forgotten: Deleted {{ path }}
moved: Moved to {{ path }}
muted: '{{ name }} is muted for you, in this project. Undo: {{ leafnote }} unmute {{ name }}'
unmuted: '{{ name }} reaches your sessions again.'

# search, route, eval and log
nothing_found: Nothing matches.{% if not archived %} --archived searches the archive too.{% endif %}
route_what: give a prompt, --path or --command
terms: 'Terms, by rarity: {{ terms }}'
route_core: 'In the core, and so always there: {{ names }}'
route_expired: '{{ name }} would have matched, but it has expired. To keep it for good: {{ leafnote }} promote {{ name }}'
route_archived: '{{ name }} would have matched, but it was archived. To bring it back: {{ leafnote }} restore {{ name }}'
route_size: '{% if size %}{{ size }} characters would be injected.{% else %}Nothing would be injected.{% endif %}'
trigger_hold: '{{ name }}: matches `{{ pattern }}`. The first such call of a session is held, with the note as the reason.'
trigger_context: '{{ name }}: matches `{{ pattern }}`. The note is given as context, once a session.'
trigger_off: '{{ name }}: matches `{{ pattern }}`, but triggers are off in config.yaml.'
no_trigger: No note's trigger matches.
form_whole: whole
form_pointer: pointer
form_leaf: leaf
form_none: 'no'
form_protocol: protocol
form_index: index
form_notice: notice
form_hint: hint to save
form_withdrawn: no longer applies
form_held: held the call
form_reminder: reminder
reason_clear: clearly matches
reason_possible: may matter
reason_in-leaf: among the best of a routed leaf
reason_has-note: holds a note that is sent whole
reason_weak: scores too low
reason_outscored: far behind the best
reason_full: better ones took every place
reason_core: in the core
reason_start: within start_budget
reason_evicted: pushed out by a cap, and a strong match
reason_budget: no room in prompt_budget
reason_empty: a starter leaf with no note to send
reason_newer: outranks a note that was sent
reason_cited: cites the file
reason_failure: explains a failure
reason_path: a path trigger
reason_command: a command trigger
eval_missed: 'missed {{ names }}: {{ prompt }}'
eval_cases: prompts
eval_whole: needed notes sent whole
eval_shown: whole or as a pointer
eval_recall_at_5: among the best five
eval_precision: whole notes that were right
eval_quiet: prompts that need nothing and get no whole note
log_entry: '{{ at }}  {{ session }}  {{ event }}  {{ characters }} chars  {{ subject }}'
log_given: '{{ form }} {{ name }}{% if why %} ({{ why }}{% if matched %}: {{ matched }}{% endif %}){% endif %}'
log_empty: No hook has run here yet.
event_start: start
event_subagent: subagent
event_prompt: prompt
event_tool: tool call
event_fault: fault
event_failure: failed command

# The tree
tree_workspace: '{{ folder }} (from LEAFNOTE_WORKSPACE)'
tree_project: '{{ folder }} (the project''s memory-v3 tree)'
tree_memory: '{{ folder }}'
tree_none: none yet (`{{ leafnote }} leaf add` starts one)
tree_borrowed: none yet (`{{ leafnote }} leaf add` starts one)
tree_stub: the bundled example (`{{ leafnote }} init` starts a real tree)
core_mark: (core)
standing_mark: (always)
also_in: also in {{ leaves }}
unassigned: (unassigned)
leaf_added: Added the {% if in_core %}core {% endif %}leaf {{ path }}.
leaf_moved: Moved {{ old }} to {{ path }}, with its notes.
leaf_removed: 'Removed the leaf {{ path }}.{% if unassigned %} These notes now have no leaf, and are still found: {{ unassigned | join(", ") }}{% endif %}'
leaf_core: '{{ path }} is {% if in_core %}in the core: it goes into every session{% else %}out of the core{% endif %}.'
assigned: '{{ name }} is in {{ leaves | join(", ") }}.'
grown_leaf: '  {% if label %}{{ label }} {% endif %}({{ names }})'
grown_is_shared: New leaves go to {{ folder }}, which your team reads. Check that their labels give away nothing from your private notes.
grown_ask: Apply this?
grown: The notes are now filed under these {{ leaves | length }} leaves.
grown_needs_yes: 'Nothing is changed yet. To apply this: {{ leafnote }} tree --grow --yes'
grown_nothing: There is no leaf to add.

# status, doctor, import and view
status_archived: 'Archived: {{ count }}'
status_layer_team: 'team: {{ folder }} (for everyone)'
status_layer_private: 'private: {{ folder }} (for you, in this project)'
status_layer_personal: 'personal: {{ folder }} (for you, in every project)'
status_rules: 'Rule files: {{ files }}, with {{ sections }} section(s). `{{ leafnote }} list --layer rules` lists them.'
status_rule_files_left_out: 'Rule files past the limit of 300, which are not read ({{ count }}): {{ names }}'
status_with_gone_files: 'Citing a file that is gone ({{ count }}): {{ names }}. `{{ leafnote }} doctor` says more.'
status_contradicted: 'Contradicted by another note ({{ count }}): {{ names }}. `{{ leafnote }} doctor` says more.'
status_muted: 'Muted for you ({{ count }}): {{ names }}'
status_unshared: 'Private, and not about you ({{ count }}). To share some: {{ leafnote }} move {{ names }} team'
status_hidden: 'Hidden from your sessions: {{ count }} user note(s) of {{ author }}'
status_expiring: 'Expires {{ expires }}: {{ name }}, recalled {{ recalls }} time(s). To keep it: {{ leafnote }} promote {{ name }}'
status_awaiting_review: 'Automatic notes awaiting review ({{ count }}): {{ names }}'
status_without_cues: 'Without cues ({{ count }}): {{ names }}'
status_most_recalled: 'Most recalled: {{ names }}'
status_never_recalled: 'Never recalled on this machine ({{ count }}): {{ names }}'
status_tree: 'Tree: {{ tree }}; {{ leaves }} leaves, {{ core | length }} in the core'
status_start: A session start costs {{ characters }} characters, in {{ parts }} part(s)
status_reader: 'Reader: {{ setting }}. {{ calls }} call(s) and {{ size }} KB sent so far; {{ unread }} turn(s) unread.'
status_no_reader: 'Reader: off, so only outright rules are noticed. To turn it on: {{ leafnote }} init --reader host'
status_candidates: '{{ count }} candidate(s) wait for your word: {{ leafnote }} learn'
status_repeated: 'You had to say these again although they were notes ({{ count }}): {{ names }}'
status_grow: '{{ count }} notes fit no leaf. To get leaves for them: {% if has_reader %}{{ leafnote }} tree --grow{% else %}ask your agent to follow `{{ leafnote }} guide grow-tree`{% endif %}'
status_registered: 'Hooks: {{ host }}, in {{ file }}'
status_never_fired: The {{ host }} hooks have not fired here yet. If you have started a session since, run `{{ leafnote }} doctor`, and check that the host trusts the project.
status_fired: '{{ hook }} last fired at {{ at }}'
status_no_hooks: No hooks are registered, and none has fired. Run `{{ leafnote }} init`.
status_problems: '{{ count }} problem(s): run `{{ leafnote }} doctor`'
doctor_error: 'error: {{ message }}'
doctor_warning: 'warning: {{ message }}'
doctor_fixed: 'fixed: {{ message }}'
doctor_would_fix: 'would fix: {{ message }}'
doctor_summary: '{% if errors or warnings %}{{ errors }} error(s), {{ warnings }} warning(s).{% else %}All is well.{% endif %}{% if fixable %} `{{ leafnote }} doctor --fix` mends {{ fixable }}.{% endif %}'
import_source: 'Source: {{ folder }} (it is not changed)'
import_action: '{% if archived %}to _archive/{% elif newer %}update{% else %}add{% endif %}{% if masked %}, secret masked{% endif %}'
import_cap: The cap of {{ type }} is raised to {{ cap }}.
import_full: Notes that pass a cap go to _archive/. With --raise-caps the caps are raised instead.
import_into_team: They go to the team layer, which everyone with the repository can read once it is committed.
import_into_private: 'They go to the private layer: only you get them, in this project.'
import_into_personal: 'They go to the personal layer: only you get them, in every project.'
import_skipped: 'Skipped ({{ count }}): {{ names }}. To import one of them, give its own path.'
import_shares_own_memory: 'Warning: this is your own Claude Code memory, and may hold personal details. In the team layer, your team can read it. To keep it to yourself, import with `--layer private`.'
import_may_be_foreign: 'Warning: Claude Code names this folder after the project''s path, with a dash for each non-ASCII letter, so another project may share it. Check that these notes are about this one.'
import_in_place: 'leafnote already reads {{ files }} in place, with no import. The imported sections are muted for you, so that they do not arrive twice. Teammates, and a host that loads the file itself, get both until you remove them from the file.'
import_muted: 'Muted {{ count }} section(s), for which the notes now stand. To undo one: {{ leafnote }} unmute {{ name }}'
import_ask: Import these notes?
imported: Imported {{ count }} note(s).{% if known %} {{ known }} were here already.{% endif %}
import_overflow: '{{ count }} of them are in _archive/: {{ names }}. `{{ leafnote }} restore NAME` brings one out.'
import_into_folder: '{{ notes }} new note(s), with their leaves and mutes, for the {{ layer }} layer in {{ folder }}'
exported: 'Wrote {{ notes }} of your private and personal notes to {{ path }}. On the other machine: {{ leafnote }} import FILE'
viewed: 'Open this file in a browser: {{ path }}'

# learn
learn_reading: Reading past sessions
learn_asking: The reader is reading
learn_now_ask: Look through those sessions for notes now?
learn_send: '{{ count }} of your past prompts ({{ size }} KB, with secrets masked) are unread. Reading them takes about {{ calls }} call(s) to {{ to }}.{% if left %} {{ left }} older ones wait for the next time.{% endif %}'
learn_send_ask: Send them?
learn_send_needs_yes: 'They were not sent, and only the rules looked at them. To send them: {{ leafnote }} learn --yes'
learn_was_read: The reader read {{ count }} turn(s).
learn_read: Read {{ prompts }} of your prompts, from {{ sessions }} session(s) of this project.
learn_no_history: Found no past session of this project or its worktrees on this machine, so there is nothing to learn from yet.
learn_compressed: Skipped {{ count }} compressed Codex session(s), which may be of any project. To read them, install leafnote with Python 3.14 or later.
learn_damaged: Skipped {{ count }} damaged line(s) or unreadable file(s).
learn_nothing: 'There is nothing new to keep: your notes and rule files say it already, or it was about one task.'
learn_how_to_save: 'Nothing is saved yet. To keep some{% if not layer %}, for you alone{% endif %}: {{ leafnote }} learn --save N{% if layer %} --layer {{ layer }}{% endif %} (such as 1, or 1,3-5). To never see one again: --drop N'
learn_bad_pick: Give numbers from the list, such as 2 or 1,3-5.
learn_known: Memory already says this, so it was not saved again.
candidate: '{% if always %}(always) {% endif %}{{ text }}{% if replaces %} (replaces {{ replaces }}){% endif %}'
learn_card: '{{ number }} of {{ count }}: said in {{ sessions }} session(s){% if last %}, last on {{ last }}{% endif %}'
learn_keys: '[k] keep  {% if has_team %}[t] share with the team  {% endif %}[e] edit  [d] drop  [s] skip  [q] quit'
learn_dropped: Dropped number {{ number }}. It will not be proposed again.
