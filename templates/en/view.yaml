# The page that `leafnote view` writes. The browser fills the variables, so they take no filters or conditions.
# A key that ends in `_one` stands in for its namesake when the count is 1.

title: Memory of {{ name }}
as_of: as of {{ date }}
needs_script: This page needs JavaScript. It makes no network request.
dark: Dark theme
skip: Skip to the overview
overview: Overview
separator: ', '
notes: '{{ count }} notes'
notes_one: '{{ count }} note'
leaves: '{{ count }} leaves'
leaves_one: '{{ count }} leaf'
sections: '{{ count }} rule sections'
sections_one: '{{ count }} rule section'
more: '{{ count }} more'
problems: '{{ count }} problems were found, so this page may be incomplete. Run `leafnote doctor`.'
problems_one: A problem was found, so this page may be incomplete. Run `leafnote doctor`.
holds_own: This page holds {{ count }} of your private or personal notes. Think before you pass it on.
holds_own_one: This page holds one of your private or personal notes. Think before you pass it on.
holds_candidates: This page quotes what you said in past sessions. Think before you pass it on.

# With no note yet
start: No notes yet
start_rules: Your rule files, shown below, are read where they are. Notes are for what they do not say.
start_tell: Tell your agent something that should last, starting with “From now on, …”
start_add: 'Or save one yourself, such as: `leafnote add "Run the tests before every commit"`'
start_learn: 'Or pick some from what you said in past sessions: `leafnote learn`'
start_init: 'Set the project up first: `leafnote init`'

type_user: user
type_feedback: feedback
type_project: project
type_reference: reference
type_rule: rule

# The filters
filters: Filters
filter_all: all
layer_team: team
layer_private: private
layer_personal: personal
layer_rules: rule files
state_always: always
state_overridden: overridden
state_evicted: pushed out
state_muted: muted
state_gone: file gone
state_contradicted: contradicted

# The commands beside the lists
how_retire: 'To retire a note: `leafnote archive NAME`'
how_keep: 'To keep one: `leafnote promote NAME`'
how_restore: 'To bring one back: `leafnote restore NAME`'

# The tree
tree: Topic tree
tree_keys: Arrow keys move in the tree, Enter opens, Esc closes, and / searches.
tree_stub: This tree is the bundled example. `leafnote init` starts a real one.
tree_workspace: This tree comes from `LEAFNOTE_WORKSPACE`, and other projects may share it.
collapse_all: Collapse all
expand_all: Expand all
legend: Legend
core: core
core_leaf: core leaf
shared: in several leaves
also_in: also in {{ leaves }}
unassigned: unassigned
no_notes: no notes

# The overview
waiting: Waiting
candidates: '{{ count }} candidate notes'
candidates_one: '{{ count }} candidate note'
how_learn: 'To keep or drop them: `leafnote learn`'
reader_on: The reader is on
reader_off: The reader is off
reader_unread: '{{ count }} turns are not read yet.'
reader_unread_one: One turn is not read yet.
reader_all_read: Every turn has been read.
reader_calls: '{{ count }} calls to a model, with {{ size }} sent.'
reader_calls_one: One call to a model, with {{ size }} sent.
repeated: Said again, although noted
caps: Caps
cap_used: '{{ count }} of {{ cap }}'
cap_over: '{{ count }} over the cap'
expiry: Expiry
expiry_none: No note is due to expire.
expiry_chart: Notes that expire, week by week
expiry_week: 'By {{ date }}: {{ count }}'
expiry_later: 'After {{ date }}: {{ count }}'
today: today
later: later
days_left: in {{ count }} days
days_left_one: tomorrow
expired: expired
most_recalled: Most recalled
none_recalled: No note outside the core has been recalled on this machine yet.
never_recalled: Never recalled
all_recalled: No note is waiting for its first recall.
recall_scope: Counted on this machine, without the core.
evicted: Pushed out by a cap
evicted_scope: Out of the index, but still sent on a strong match.
archive: Archive
archive_none: No note is archived.

# Search
search: Search notes and leaves
results: Search results
found: '{{ count }} matches'
found_one: '{{ count }} match'
found_none_here: Nothing matches under this filter.
found_elsewhere: '{{ count }} notes in other layers or states match.'
found_elsewhere_one: A note in another layer or state matches.
show_all: Show all
found_none: Nothing matches. Try other words.

# The reader
close: Close
leaf: leaf
archived: archived
automatic: saved automatically
only_for: only for {{ name }}
source: Plain text, as the agent gets it
field_leaves: Leaves
field_created: Created
field_expires: Expires
field_recalls: Recalled
field_repeated: Said again
field_tags: Tags
field_cues: Cues
field_paths: File triggers
field_commands: Command triggers
field_path: Path
field_label: Label
field_notes: Notes
no_expiry: never
not_recalled: never on this machine
recalls: '{{ count }} times'
recalls_one: once
core_explained: Every session starts with this leaf and its notes.
always_explained: 'A standing note: sessions start with it, whatever the task.'
always_rule_explained: Its file says that it applies to every task.
overridden_explained: It is not sent to you, since a {{ layer }} note has the same name. Rename one to get both.
evicted_explained: A cap pushed it out of the index. It is still sent when a prompt matches it strongly.
archived_explained: It is retired, and no longer sent.
to_share: 'To share it with the team: `leafnote move {{ name }} team`'
to_edit: 'To change it: `leafnote edit {{ name }}`'
to_promote: 'To keep it for good: `leafnote promote {{ name }}`'
file_deleted: 'It cites `{{ path }}`, which was deleted.'
file_renamed: 'It cites `{{ path }}`, which is now `{{ now }}`.'
contradicted_by: 'The newer note `{{ name }}` contradicts it.'
to_archive: 'To retire it: `leafnote archive {{ name }}`'
to_mute: 'To keep it out of your sessions: `leafnote mute {{ name }}`'
to_unmute: 'To get it again: `leafnote unmute {{ name }}`'
to_restore: 'To bring it back: `leafnote restore {{ name }}`'
