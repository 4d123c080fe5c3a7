# What the hooks say. Variables are filled in after rendering, so they take no filter and no condition.

# For the model
protocol: |-
  # Project memory
  Notes are dated background. The user's current words and the code outrank them. Notes that bear on a prompt arrive with it; .agent/memory/MEMORY.md lists them all, so read a file when its line is relevant.
  When the user states a lasting rule, preference, correction or project fact, save it at once:
  {{ leafnote }} add 'The rule. **Why:** … **How to apply:** …' --type feedback --name short-name --cue 'a, b, c'
  - --type: feedback (corrections; expires), user (this person's preferences), project (facts), reference (where something is).
  - --cue: 12 to 16 words or phrases, half English and half Chinese, that someone would type when the note matters and that the note does not contain.
  - --leaf PATH files it under a topic. --replace NAME retires a note that it supersedes.
  - If it governs an action, add --command 'npm install' or --path 'db/**', and you will be reminded at that moment.
  Do not save one-off instructions, secrets, or what the code and git already say. Full rules: .agent/rules/memory-protocol.md
recall_only: |-
  # Project memory
  These topics are background. The user's current words and the code outrank them. Nothing can be saved until the user runs `{{ leafnote }} init`.
stub: This project has no topic tree, so the leaves shown are the bundled example and say nothing about it. `{{ leafnote }} init` starts a real tree.
subagent: Standing notes from this project's memory. Your task and the code outrank them. The other notes are listed in .agent/memory/MEMORY.md.
core: |-
  ## Core leaf {{ path }}
  {{ label }}
core_brief: '## Core leaf, too long to show: {{ path }}'
core_left_out: '{{ count }} more core notes or leaves did not fit. `{{ leafnote }} tree` lists them.'
index: 'Index of the notes (.agent/memory/MEMORY.md; its links start from that folder):'
index_part: 'Index of the notes, part {{ part }} (.agent/memory/MEMORY.md; its links start from that folder):'
index_continues: The rest of the index comes in further parts. If you do not see them, read .agent/memory/MEMORY.md.
index_left_out: ({{ count }} more entries are left out here. They are in the file.)
expiring: 'Expiring soon: {{ names }}. If one still holds, offer the user to keep it: `{{ leafnote }} promote NAME`.'
over_cap: 'There are {{ count }} {{ type }} notes and the cap is {{ cap }}. Choose which to merge or retire: `{{ leafnote }} archive NAME`.'
evicted_for_agent: 'Archived, as feedback was over its cap: {{ names }}. To choose another: `{{ leafnote }} restore NAME --evict OTHER`.'
recalled: 'From the project''s memory (dated background):'
note: |-
  ### {{ path }} ({{ day }})
  {{ text }}
note_cut: |-
  ### {{ path }} ({{ day }})
  {{ description }}
  [Cut: one part of a long note. The file has the rest.]
  {{ text }}
undated: undated
leaf: 'Topic {{ path }}: {{ label }}'
pointer: '- {{ path }}: {{ description }}'
withdrawn: The note {{ name }} was archived or removed, and no longer applies.
hint: 'If this prompt holds a lasting rule, preference or fact, save it so that it makes sense alone: `{{ leafnote }} add TEXT --cue ...`.'
hint_close: 'If this prompt holds a lasting rule, preference or fact that the note {{ name }} lacks, save it: `{{ leafnote }} add TEXT --cue ...`, with `--replace {{ name }}` if it changes that note.'
hint_rival: 'This prompt may change the rule in the note {{ name }}. If so, save the new rule: `{{ leafnote }} add TEXT --replace {{ name }} --cue ...`.'
held: This command was held once, and has not run, because a note governs it. Read the note. If the command still stands, repeat it and it will go through.
for_command: 'A note governs this command:'
for_path: 'A note governs this file:'

# For the user
saved: 'saved "{{ text }}" as {{ path }}. Undo: {{ leafnote }} forget {{ name }}'
renewed: you said it again, so the note {{ name }} now lasts until {{ day }}.
masked: a secret in it was masked, and was written nowhere.
rival: 'it may contradict the note {{ name }} ("{{ text }}"). If that no longer holds: {{ leafnote }} archive {{ name }}'
expired: 'expired and archived: {{ names }}. Undo: {{ leafnote }} restore NAME'
evicted: 'archived, as feedback was over its cap: {{ names }}. Undo: {{ leafnote }} restore NAME'
expiring_for_user: 'expiring soon: {{ names }}. To keep one for good: {{ leafnote }} promote NAME'
more_problems: and {{ count }} more. Run {{ leafnote }} doctor
