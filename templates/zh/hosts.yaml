# 与宿主有关的文字：注册、移除和检查钩子。

# init 与 uninstall
trust_copilot: 接下来：在这里启动 Copilot CLI 并信任该目录。否则它不会运行项目里的钩子，也不会有任何提示。
trust_claude: 接下来：在项目根目录启动 Claude Code，如果询问是否信任该目录，请选择信任。
trust_codex: 接下来：在这里启动 Codex，信任本项目并批准这些钩子（/hooks）。批准之前，`codex exec` 会直接跳过它们，不作任何提示。
trust_gemini: 接下来：在项目根目录启动 Gemini CLI 并信任该目录，否则它不会运行项目里的钩子。它第一次请求运行 `leafnote add` 时，可以选择始终允许。
trust_qwen: 接下来：在项目根目录启动 Qwen Code，如果询问是否信任该目录，请选择信任。
trust_opencode: 接下来：在这里启动或重启 OpenCode，让它加载插件。
trust_cursor: 接下来：在 Cursor 里信任该工作区。若想让智能体通过工具搜索和保存笔记，再启用 `leafnote` MCP 服务。该服务需要可选依赖 `mcp`，运行 `{{ leafnote }} mcp` 可以看到安装方法。这套配置尚未在 Cursor 里实测。
worktree_needs_folder: git worktree 里要有 {{ folder }}/ 目录（空的也行）才会运行这些钩子。在其中运行 `{{ leafnote }} init --host {{ host }}` 即可创建。
block_written: '{% if changed %}已在 {{ file }} 里写明记忆的位置，任何智能体都能找到。请提交该文件。{% else %}{{ file }} 里的 leafnote 段落已是最新。{% endif %}'
block_removed: 已从 {{ file }} 移除 leafnote 段落。
plugin_active: '{{ host }} 里的插件仍处于启用状态，它的钩子还会继续运行。移除方法：{{ command }}'
agents_block: |
  ## 项目记忆

  以往会话留下的笔记在 `.agent/memory/`。如果上下文里还没有，动手前先读索引 `.agent/memory/MEMORY.md`，再打开与任务相关的笔记。

  用户提出长期规则或纠正你时，用 `leafnote add '内容'` 保存。没装 leafnote 就按 `.agent/rules/memory-protocol.md` 手写笔记。不要保存密钥。

# doctor
last_ran: '{{ host }} 钩子最近一次在这里运行：{{ at }}。'
never_ran: '{{ host }} 钩子从未在这里运行过。如果 `init` 之后用过该宿主，请确认它信任本项目。'

# 问题
not_private: '{{ file }}：该文件已被 git 跟踪或会出现在 `git status` 里，因此未作改动。想让钩子只属于你，可以对你的所有项目注册：`{{ leafnote }} init --private --host {{ host }} --scope user`。'
block_is_shared: '{{ file }}：该文件由团队共用，因此未作改动。使用 `--host agents` 时请去掉 `--private` 和 `--scope user`，或者给智能体配置 MCP 服务 `{{ leafnote }} mcp`。'
block_unclosed: '{{ file }}：leafnote 段落缺少结束标记，因此未作改动。请在段落末尾补上一行 `{{ end }}`，再重新运行。'
not_our_script: '{{ file }}：该文件不是 leafnote 生成的，因此未作改动。请给它改个名字，再重新运行。'
hooks_outdated: '{{ file }}：钩子已过时，仍能运行，但可能漏掉命令失败等事件。运行 `{{ leafnote }} init --host {{ host }} --scope {{ scope }}` 即可更新。'
only_main_hooks: '{{ file }}：在 git worktree 里，{{ host }} 会忽略该文件，改用主工作区的那份，而那份里没有 leafnote 钩子。请运行 `{{ leafnote }} init --host {{ host }}`，或把当前分支合并过去。'
