# What is said about the hosts: registering, removing and checking their hooks.

# init and uninstall
trust_copilot: 'Your step: start Copilot CLI here, and trust the folder. Until then it runs no project hook, and does not say so.'
trust_claude: 'Your step: start Claude Code in the project''s root, and trust the folder if it asks.'
trust_codex: 'Your step: start Codex here, trust the project and approve the hooks (/hooks). Until then `codex exec` skips them without a word.'
trust_gemini: 'Your step: start Gemini CLI in the project''s root, and trust the folder. Until then it runs no project hook. When it first asks to run `leafnote add`, you can allow that for good.'
trust_qwen: 'Your step: start Qwen Code in the project''s root, and trust the folder if it asks.'
trust_opencode: 'Your step: start OpenCode here, or restart it, so that it loads the plugin.'
trust_cursor: 'Your step: trust the workspace in Cursor. To let the agent search and save notes as tools, also switch on the `leafnote` MCP server. It needs the `mcp` extra: `{{ leafnote }} mcp` says how to install it. This setup is untested in Cursor itself.'
worktree_needs_folder: 'A git worktree runs these hooks only if it has a {{ folder }}/ folder, even an empty one. `{{ leafnote }} init --host {{ host }}` makes it there.'
block_written: '{% if changed %}{{ file }} now tells any agent where the memory is. Commit it.{% else %}The leafnote block in {{ file }} is up to date.{% endif %}'
block_removed: Removed the leafnote block from {{ file }}.
plugin_active: 'The plugin is still active in {{ host }}, so its hooks go on running. To remove it: {{ command }}'
agents_block: |
  ## Project memory

  Notes from earlier sessions are in `.agent/memory/`. Unless they were already given to you, read the index
  `.agent/memory/MEMORY.md` before you start, and open the notes that bear on your task.

  When the user states a lasting rule or corrects you, save it with `leafnote add 'TEXT'`. Without leafnote, write the
  note by hand as `.agent/rules/memory-protocol.md` describes. Never save a secret.

# doctor
last_ran: The {{ host }} hooks last ran here at {{ at }}.
never_ran: The {{ host }} hooks have never run here. If you have used that host since `init`, check that it trusts the project.

# Problems
not_private: '{{ file }}: git tracks this file or shows it in `git status`, so it was left alone. To keep the hooks private, register them for all of your projects: `{{ leafnote }} init --private --host {{ host }} --scope user`.'
block_is_shared: '{{ file }}: belongs to the team, so it was left alone. Use `--host agents` without `--private` or `--scope user`, or give your agent the MCP server `{{ leafnote }} mcp`.'
block_unclosed: '{{ file }}: its leafnote block has no end, so the file was left alone. Put the line `{{ end }}` after the block, then run the command again.'
not_our_script: '{{ file }}: was not written by leafnote, and was left alone. Rename it, then run the command again.'
hooks_outdated: '{{ file }}: the hooks are out of date. They still run, but may miss events such as a failed command. `{{ leafnote }} init --host {{ host }} --scope {{ scope }}` renews them.'
only_main_hooks: '{{ file }}: in a git worktree, {{ host }} ignores this file and runs the main checkout''s, which has no leafnote hooks. Run `{{ leafnote }} init --host {{ host }}`, or merge this branch there.'
