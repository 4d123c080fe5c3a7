# What the hooks tell the model. Variables are filled in after rendering, so they take no filter and no condition.

protocol: |-
  # Project memory
  Notes are dated background; the user and the code outrank them. Those that bear on a prompt arrive with it, and {{ index }} lists the rest.
  When the user states a lasting rule, preference or fact (no one-off, no secret), save it:
  {{ leafnote }} add 'Rule. **Why:** …' --name short-name --cue 'a dozen other words for it'
  --always if it holds on every task. --type feedback (expires unless used), user, project or reference. --layer private for this user alone, personal for all their projects. --command 'npm install' or --path 'db/**' to be reminded then. --replace NAME if it supersedes a note.
  Retire a wrong note with `archive NAME`. More: `guide remember`.
chinese_cues: Give half of the cues in Chinese.
other_language: Write notes and cues in {{ language }}, and names in English.
recall_only: |-
  # Project memory
  These topics are background. The user's current words and the code outrank them. Nothing can be saved until the user runs `{{ leafnote }} init`.
stub: This project has no topic tree, so the leaves shown are the bundled example and say nothing about it. `{{ leafnote }} init` starts a real tree.
subagent: Standing notes from this project's memory. Your task and the code outrank them. `{{ leafnote }} search WORDS` finds the others.
core: |-
  ## Core leaf {{ path }}
  {{ label }}
core_brief: '## Core leaf, too long to show: {{ path }}'
core_left_out: '{{ count }} more core notes or leaves did not fit. `{{ leafnote }} tree` lists them.'
index: 'Index of the team''s notes (.agent/memory/MEMORY.md; its links start from that folder):'
index_team: 'Index of the team''s notes in {{ file }} (its links start from that folder):'
index_private: 'Index of this user''s private notes on the project, which the team does not see ({{ file }}; its links start from that folder):'
index_personal: 'Index of this user''s personal notes for every project. The project''s own notes and rules outrank them ({{ file }}; its links start from that folder):'
index_continues: The rest of the index comes in further parts. If you do not see them, run `{{ leafnote }} list`.
index_left_out: ({{ count }} more entries are left out here. They are in the file.)
expiring: 'Expiring soon: {{ names }}. If one still holds, offer the user to keep it: `{{ leafnote }} promote NAME`.'
over_cap: 'There are {{ count }} {{ type }} notes and the cap is {{ cap }}. Choose which to merge or retire: `{{ leafnote }} archive NAME`.'
evicted_for_agent: 'Archived, as feedback was over its cap: {{ names }}. To choose another: `{{ leafnote }} restore NAME --evict OTHER`.'
recalled: 'From the project''s memory (dated background):'
note: |-
  ### {{ path }} ({{ day }})
  {{ text }}
note_own: |-
  ### {{ name }} ({{ layer }}, {{ day }})
  {{ text }}
note_cut: |-
  ### {{ path }} ({{ day }})
  {{ description }}
  [Cut: one part of a long note. The file has the rest.]
  {{ text }}
undated: undated
archived_for_room: '[Archived for want of room, not for being wrong.]'
leaf: 'Topic {{ path }}: {{ label }}'
leaf_path: 'Topic: {{ path }}'
rule: |-
  ### {{ path }}: {{ heading }}
  {{ text }}
rule_untitled: |-
  ### {{ path }}
  {{ text }}
rule_cut: |-
  ### {{ path }}: {{ heading }} (one part; the file has the rest)
  {{ text }}
more_rules: '{{ path }} has {{ count }} more section(s) that govern this file. Read it before you change the file.'
contradicted: '[Contradicted by the note {{ name }}, which outranks this one.]'
contradicted_line: '[contradicted by {{ name }}]'
file_renamed: '[{{ path }} has since been renamed to {{ now }}.]'
file_deleted: '[{{ path }} has since been deleted, so this note may be out of date.]'
pointer: '- {{ path }}: {{ description }}'
withdrawn: The note {{ name }} was archived or removed, and no longer applies.
hint: 'If this prompt holds a lasting rule, preference or fact, save it so that it makes sense alone: `{{ leafnote }} add TEXT --cue ...`, with `--expires DATE` if it is only for a while.'
hint_close: 'If this prompt holds a lasting rule, preference or fact that the note {{ name }} lacks, save it: `{{ leafnote }} add TEXT --cue ...`, with `--replace {{ name }}` if it changes that note.'
hint_rival: 'This prompt may change the rule in the note {{ name }}. If so, save the new rule: `{{ leafnote }} add TEXT --replace {{ name }} --cue ...`.'
held: This command was held once, and has not run, because a note governs it. Read the note. If the command still stands, repeat it and it will go through.
for_command: 'A note governs this command:'
for_path: 'These govern this file:'
for_cited: 'These notes mention this file:'
for_failure: 'A note may explain this failure:'
