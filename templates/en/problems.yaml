# What is wrong, where, and what to do next.

# Files
system: '{{ file }}: {{ reason }}. Check the disk and the permissions, then try again. No note was lost.'
symlink: '{{ file }}: is or lies behind a symbolic link, which leafnote does not follow. Put a real file or folder there.'
not_a_file: '{{ file }}: is not a regular file. Remove or rename it.'
unreadable_folder: '{{ file }}: is not a folder that can be read, so its notes are left out. Check its permissions, or move the file that is in its place.'
bad_file_name: '{{ file }}: the name is not valid UTF-8 text. Rename the file.'
too_large: '{{ file }}: is over the limit of {{ limit }} KB. Split it, or keep the content elsewhere and point to it from a reference note.'
not_utf8: '{{ file }}: is not UTF-8, and was left alone. Open it in an editor and save it as UTF-8.'
in_the_way: '{{ file }}: cannot be moved, as {{ target }} exists. Rename one of them.'
locked: Another process holds {{ lock }}, so nothing was changed. Try again, or end that process if it is stuck.
conflict: '{{ file }}: has merge conflict markers at line {{ line }}. Resolve the conflict by hand.'
mergeable_conflict: '{{ file }}: has merge conflict markers. Both sides are being used; `{{ leafnote }} doctor --fix` resolves them.'
reworded_twice: 'MEMORY.md: both branches changed the entry of {{ file }}, and this branch''s was kept. The other said: {{ words }}'
git_distrusts: 'Git refuses to read {{ folder }}, which belongs to another user, so leafnote cannot tell what is committed or was renamed. If you trust it, run `git config --global --add safe.directory "{{ folder }}"`.'
git_too_old: 'The git on the PATH is too old for the format of {{ folder }} (reftable needs 2.45), so leafnote cannot tell what is committed or was renamed. Put a newer git first on the PATH.'
left_out: 'This sparse checkout leaves out {{ path }}, which is committed, so leafnote neither reads nor changes what is there. Run `git sparse-checkout add "{{ folder }}"` in {{ top }}.'

# Frontmatter and settings
unclosed: '{{ file }}: the frontmatter is never closed. Add a line `---` after its last field.'
not_a_field: '{{ file }}: line {{ line }} is not `key: value`. Mend it or, in a note, close the frontmatter with `---` above it.'
not_yaml: '{{ file }}: line {{ line }} is not valid YAML, so the file is not used. Write each entry as `key: value`, with an ASCII colon and a space, and indent with spaces.'
key_twice: '{{ file }}: `{{ key }}` is given twice with different values (line {{ line }}). Keep one.'
uneven_fields: '{{ file }}: its frontmatter is too unevenly indented to be changed safely. Line its keys up, then try again.'
too_deep: '{{ file }}: its YAML is nested more than {{ limit }} levels deep. Flatten it.'
aliases: '{{ file }}: uses YAML anchors and aliases, which are not read. Write the values out.'
not_a_flag: '{{ file }}: `{{ key }}: {{ value }}` must be true or false.'
bad_metadata: '{{ file }}: the fields of `metadata` are not read. Put each below it on an indented line of its own, with no dash.'
not_a_date: '{{ file }}: `{{ key }}: {{ value }}` is not a date. Write it as YYYY-MM-DD.'
ambiguous_date: '{{ file }}: `{{ key }}: {{ value }}` could mean more than one date. Write it as YYYY-MM-DD.'
wrong_folder: '{{ file }}: says `type: {{ stated }}` but lies in {{ folder }}/. Move the file or change its type.'
name_twice: '{{ file }}: is a duplicate name of {{ other }}, and only that one is recalled. Rename or merge them.'
missing_fields: '{{ file }}: lacks {{ keys }} at the top of its frontmatter. It works as it is; add them to meet the schema.'
off_schema: '{{ file }}: departs from the schema in {{ keys }}. It works as it is; .agent/rules/memory-protocol.md has the rules.'
secret: '{{ file }}: seems to hold a secret. It is masked when injected, but it is in the file: remove it, and change it if it was committed.'
unknown_setting: '{{ file }}: unknown key `{{ key }}` at line {{ line }}. {% if close %}Did you mean `{{ close }}`?{% else %}It is ignored, and `{{ leafnote }} doctor --fix` removes it.{% endif %}'
misnamed_config: '{{ file }}: is not read. Move its settings into config.yaml beside it, and delete it. Nothing is archived until then.'
bad_setting: '{{ file }}: `{{ key }}` at line {{ line }} cannot be `{{ value }}`. Nothing is archived until it is mended; .agent/memory/README.md lists the values.'
unknown_language: '{{ file }}: `language: {{ language }}` is no known language tag. Use one of {{ available }}, or a tag such as de or pt-BR. Nothing is archived until then.'
bad_catalog: '{{ file }}: is not a YAML mapping of texts, and is not used. Check its quotes and indentation.'
unknown_phrases: '{{ file }}: `{{ key }}` is no kind of phrase, and is ignored. Remove it, or move its phrases to a key that docs/capture.md lists.'
bad_template: '{{ file }}: the template cannot be used ({{ reason }}). Mend or remove it.'
fixed_notice: '{{ file }}: this text tells the user where a note went, so a project cannot reword it. Remove it.'

# The index and the notes as a whole
unlisted: '{{ file }}: has no line in MEMORY.md. Sessions get one all the same; `{{ leafnote }} doctor --fix` writes it.'
stale_counts: '{{ file }}: its headings do not match the notes. `{{ leafnote }} doctor --fix` mends them.'
due: '{{ file }}: has expired or is over its cap, and is no longer sent. `{{ leafnote }} doctor --fix` archives it.'
dead_line: '{{ file }}: lists {{ target }}, which is missing. Remove the line, unless a teammate has yet to commit the note.'
listed_twice: '{{ file }}: has a duplicate line for {{ target }}. Keep one.'
duplicate: '{{ file }}: looks like a duplicate of {{ other }}. If that says it all: `{{ leafnote }} archive {{ name }}`.'
rivals: '{{ file }}: is contradicted by {{ other }}. If that is the true one: `{{ leafnote }} archive {{ name }}`. If both hold, say in each when it applies.'
cites_renamed: '{{ file }}: cites {{ target }}, which was renamed to {{ now }}. `{{ leafnote }} doctor --fix` follows the rename.'
cites_deleted: '{{ file }}: cites {{ target }}, which was deleted. Update it with `{{ leafnote }} edit {{ name }}`, or run `{{ leafnote }} archive {{ name }}`.'
shadowed: '{{ file }}: is not sent to you, since {{ other }} has the same name. Rename one to get both.'
too_many_rule_files: '{{ count }} rule file(s) are past the limit of 300, and are not read: {{ names }}. Merge some, or remove those that are no longer used.'
over_cap: '{{ file }}: holds {{ count }} notes, over its cap of {{ cap }}. Archive some, or raise the cap in config.yaml.'
dead_pointer: '{{ file }}: points at {{ target }}, which is not in the project. Update or archive the note.'
stray: '{{ file }}: is not read by any hook. A note ends in .md, and lies directly in user/, feedback/, project/ or reference/.'
bad_path_pattern: '{% if file %}{{ file }}: {% endif %}`{{ pattern }}` is not a valid path pattern. Write it as in .gitignore, with at most 6 wildcards, of which 3 may be `**`.'
bad_command_pattern: '{% if file %}{{ file }}: {% endif %}`{{ pattern }}` is not a valid command pattern. Give one program and the words that follow it, such as `git push --force`.'
matches_nothing: '{{ file }}: the pattern `{{ pattern }}` matches no file of the project. Patterns start from the project''s root.'

# The tree
not_json: '{{ file }}: is not valid JSON (line {{ line }}), and is not used. Mend it, or restore it from git.'
not_an_object: '{{ file }}: must be a JSON object. Mend it, or restore it from git.'
not_leaf_paths: '{{ file }}: `{{ key }}` must be a list of leaf paths.'
no_leaf_file: '{{ file }}: names the leaf {{ leaf }}, which has no file. Create it with `{{ leafnote }} leaf add`, or drop it with `{{ leafnote }} doctor --fix`.'
leaf_moved: '{{ file }}: says `path: {{ stated }}` but lies at {{ leaf }}. `{{ leafnote }} doctor --fix` follows the file.'
core_disagrees: '{{ file }}: its `in_core` disagrees with core.json. It counts as core, and `{{ leafnote }} doctor --fix` keeps it so; `{{ leafnote }} leaf core {{ leaf }} --off` takes it out.'
label_twice: '{{ file }}: has the same label as {{ other }}, so prompts cannot tell them apart. Reword it, or remove one of them.'
no_such_leaf: There is no leaf {{ leaf }}.{% if close %} Did you mean {{ close }}?{% endif %} `{{ leafnote }} tree` lists the leaves, and `{{ leafnote }} leaf add` makes one.
leaf_exists: The leaf {{ leaf }} exists already. Choose another path, or edit its file.
bad_leaf_path: '`{{ leaf }}` cannot be a leaf''s path. Use words joined by slashes, such as backend/payments.'
empty_label: 'A leaf needs a label: the entities, events and words that should route a prompt to it.'

# Commands
no_memory: There is no .agent/memory/ at or above {{ folder }}. Run `{{ leafnote }} init` in the project.
no_such_note: There is no note {{ name }}.{% if close %} Did you mean {{ close }}?{% else %} `{{ leafnote }} list` shows them all.{% endif %}
no_such_type: There is no type {{ type }}. Use user, feedback, project or reference.
no_such_layer: There is no layer {{ layer }}. Use team, private or personal.
past_date: '`--expires {{ value }}` is not a day from today on. Write it as YYYY-MM-DD.'
is_a_rule: '{{ name }} is in the rule file {{ file }}, which leafnote never changes. Edit that file, or mute it for yourself with `{{ leafnote }} mute`.'
already_there: '{{ name }} is in the {{ layer }} layer already.'
in_other_layer: '{{ name }} is in the {{ actual }} layer, not in {{ layer }}. Leave out --layer, or `{{ leafnote }} move` it first.'
which_layer: '{{ name }} could be {{ one }} or {{ other }}, so nothing was deleted. Say which with --layer.'
name_taken: '{{ file }}: was not moved, as {{ other }} has its name. Rename or archive one of them first.'
would_expose: '{{ file }}: holds {% if kinds %}a secret ({{ kinds }}){% else %}<private> text{% endif %}, which the team would get, so it was not moved. Take that out with `{{ leafnote }} edit {{ name }}`, then move it.'
not_muted: '{{ name }} is not muted.{% if muted %} These are: {{ muted }}{% endif %}'
is_archived: '{{ name }} is in the archive. `{{ leafnote }} restore {{ name }}` brings it back.'
is_live: '{{ name }} is not archived, so there is nothing to restore.'
empty_note: 'There is nothing to save: the text is empty, or all of it is private.'
text_too_large: The text is over the limit of {{ limit }} KB a note. Keep it in a file of the project, and save a reference note that points to it.
markers_in_text: The text has merge conflict markers at line {{ line }}. If they are an example, put them between lines of three backticks.
evict_other_type: '{{ name }} is a {{ actual }} note, so archiving it makes no room in {{ type }}. Name a {{ type }} note.'
editor_failed: The editor `{{ editor }}` failed ({{ reason }}). Set EDITOR to one that works.
bad_case: '{{ file }}: line {{ line }} must be one JSON object with a text `prompt` and a list `expect`.'
unknown_expected: '{{ file }}: expects {{ names }}, which no note is called, so it counts as missed. `{{ leafnote }} list` shows the names.'
no_source: 'There is nothing at {{ folder }}. Give the folder that holds the notes: `{{ leafnote }} import PATH`.'
own_source: '{{ folder }} is this project''s own memory, which works in place. Give another folder.'
damaged_archive: '{{ file }}: is damaged ({{ reason }}), so nothing was imported. Copy it again, or write a new one with `{{ leafnote }} export`.'
foreign_archive: '{{ file }}: holds `{{ member }}`, which lies outside the folders of a memory, so nothing was imported. Give an archive that `{{ leafnote }} export` wrote.'
not_portable: '{{ file }}: has a name that other systems cannot take, so nothing was exported. Rename it.'
would_overwrite: '{{ file }}: exists, and is no earlier export. Name another file.'
no_such_proposal: 'There is no candidate {{ number }}{% if numbers %}: the list has {{ numbers }}{% endif %}. Nothing was changed. `{{ leafnote }} learn` shows the list.'
no_request: '{{ file }}: no request is waiting for an answer. `{{ leafnote }} learn --request` prints the next one.'
no_state: '{{ folder }}: cannot be written, so nothing was read. Check the disk, or run the command outside the sandbox.'
no_reader: This needs the reader. Turn it on with `{{ leafnote }} init --reader host`, or ask your agent to follow `{{ leafnote }} guide grow-tree`.
reader_in_team: '{{ file }}: `reader` is ignored here, since a team''s file can only turn it off. Remove it, and run `{{ leafnote }} init --reader host` if you want it for yourself.'
reader_busy: The reader is still busy with another read. Try again in a few minutes.
reader_cap: The reader has made its {{ count }} calls for today. `{{ leafnote }} learn` reads the rest now.
reader_missing: The reader could not start {{ program }} ({{ reason }}). Put it on the PATH, or give `reader` in your config.yaml a command with its full path.
reader_late: The reader ({{ program }}) gave no answer in {{ seconds }} seconds, and was ended. Check that it runs by hand, or choose a faster model with `reader` in your config.yaml.
reader_flood: The reader ({{ program }}) printed more than {{ limit }} KB, and was ended. Check the command under `reader` in your config.yaml.
reader_failed: 'The reader ({{ program }}) ended with status {{ code }}{% if said %}: "{{ said }}"{% endif %}. {% if host %}If it could not log in, start {{ host }} and log in there, since a hook does not get a token from the environment. If its model is unknown, give `reader` in your config.yaml a command with a model that you have.{% else %}Check the command under `reader` in your config.yaml.{% endif %}'
reader_nonsense: '{% if file %}{{ file }}: {% endif %}The reader''s answer is not the JSON object that was asked for{% if said %}: "{{ said }}"{% endif %}. If this goes on, choose a more capable model with `reader` in your config.yaml.'
reader_unreachable: The reader cannot reach the provider that {{ host }} used, and sends your words to no other. Ask your agent to follow `{{ leafnote }} guide learn`, or give `reader` in your config.yaml a command of your own.
no_mcp: 'The MCP server needs one more package. Install it with: {{ python }} -m pip install ''leafnote[mcp]'' (with pipx: pipx inject leafnote mcp)'
no_place_for_page: Neither the project nor your cache folder can be written. Name a file for the page with --output.
page_without_own: '{{ file }}: git could commit it, so your private and personal notes are left out. Without --output the page has them.'

# Setup and hooks
init_in_home: This is your home folder. Run init in a project, or add `--scope user` to register the hooks for all of your projects.
private_and_team: '`--private` commits nothing, and `--scope team` writes a file to commit. Leave one of them out.'
no_such_language: '`{{ language }}` is no known language tag. Use one of {{ available }}, or a tag such as de, pt-BR or ja.'
no_templates: '{{ folder }}: is no folder or git URL with a template. One has a folder for each language, with files such as en/hooks.yaml or zh/.agent/memory/project/on-call.md.'
no_template_source: '{{ folder }}: has no template that this machine can find, so nothing was changed. Name it: `{{ leafnote }} init --templates SOURCE`.'
template_unreachable: '{{ folder }}: could not be fetched ({{ reason }}), so nothing was changed. Check that `git clone` can get it.'
template_ref: '{{ folder }}: has no {% if ref %}branch, tag or commit `{{ ref }}`{% else %}default branch with a commit{% endif %}, so nothing was changed. Name one that it has, after an @.'
template_too_large: '{{ folder }}: has more than {{ limit }} template files, so nothing was changed. Check that it is the right source.'
bad_record: '{{ file }}: is damaged, so the project cannot be compared with its template. Restore it from git, or delete it and run `{{ leafnote }} init --templates SOURCE`.'
name_twice_in_template: '{{ file }}: is a duplicate name of {{ other }}, so nothing was changed. Rename or merge them.'
unknown_variable: '{{ file }}: `{{ name }}` is no variable of a template, so nothing was changed. Put text with double braces of its own between {{ "`{% raw %}` and `{% endraw %}`" }}.'
drift: '{{ file }}: {% if is_missing %}is in the template, and is missing here{% else %}differs from the template{% if keys %} in {{ keys }}{% endif %}{% if keys and in_text %} and{% endif %}{% if in_text %} in its text{% endif %}{% endif %}. To take the template''s version: `{{ leafnote }} init --update --overwrite`.'
bad_settings: '{{ file }}: is not plain JSON (line {{ line }}), and was left alone. Mend it or remove its comments, then run the command again.'
odd_settings: '{{ file }}: its hooks or permissions are not in the host''s format, so it was left alone. Mend it, then run the command again.'
no_hooks: No hooks are registered for this project, and none has fired. Run `{{ leafnote }} init` (with --private in someone else's project), unless you use the plugin.
no_hooks_in_worktree: The {{ host }} hooks of the main checkout do not reach this git worktree. Run `{{ leafnote }} init` here, or register them once for every worktree with `--scope user`.
no_merge_driver: This clone lacks leafnote's merge driver, so branches may conflict in MEMORY.md. `{{ leafnote }} init` sets it up.
hooks_missing: '{{ file }}: has no leafnote hook for {{ events }}. Run `{{ leafnote }} init --host {{ host }} --scope {{ scope }}`.'
hook_gone: '{{ file }}: the hooks name a program that is gone. Run `{{ leafnote }} init --host {{ host }}`.'
not_on_path: '{{ file }}: the hooks look for `leafnote` on the PATH, and it is not there. Add its folder to the PATH.'
hook_not_run: '{{ file }}: a hook command was edited or belongs to another installation, so it was not tried. `{{ leafnote }} init --host {{ host }}` renews it.'
hook_failed: '{{ file }}: a hook did not answer ({{ reason }}). Reinstall leafnote, then run `{{ leafnote }} init --host {{ host }}`.'
index_twice: '{{ file }}: another SessionStart hook (cortex-agent has one) injects MEMORY.md too, so the model gets it twice. Remove that hook.'
bad_event: a hook's input was not one JSON event of at most 32 MB, so it was skipped. If this goes on, run `{{ leafnote }} doctor`.
fault: a hook failed ({{ reason }}, at {{ where }}). Your notes are safe. `{{ leafnote }} log` has the details, and `{{ leafnote }} doctor` may find the cause.
