# 哪里出了什么问题，以及下一步怎么做。

# 文件
system: '{{ file }}：{{ reason }}。请检查磁盘空间和权限后重试，笔记没有丢失。'
symlink: '{{ file }}：它或它的上级目录是符号链接，leafnote 不会跟随。请换成真实的文件或目录。'
not_a_file: '{{ file }}：不是普通文件，请删除或改名。'
unreadable_folder: '{{ file }}：不是可读的目录，其中的笔记已被跳过。请检查权限，或移走占用这个位置的文件。'
bad_file_name: '{{ file }}：文件名不是合法的 UTF-8 文本，请改名。'
too_large: '{{ file }}：超过 {{ limit }} KB 的上限。请拆分，或把内容放到别处，再用 reference 笔记指向它。'
not_utf8: '{{ file }}：不是 UTF-8 编码，未作改动。请用编辑器打开并另存为 UTF-8。'
in_the_way: '{{ file }}：无法移动，{{ target }} 已存在。请给其中一个改名。'
locked: '{{ lock }} 被另一个进程占用，未作任何改动。请稍后重试；如果那个进程卡住了，请先结束它。'
conflict: '{{ file }}：第 {{ line }} 行有合并冲突标记（conflict），请手动解决。'
mergeable_conflict: '{{ file }}：有合并冲突标记（conflict）。两边的内容目前都在使用，运行 `{{ leafnote }} doctor --fix` 即可解决。'
reworded_twice: MEMORY.md：两个分支都改了 {{ file }} 的条目，保留的是当前分支的。另一个分支写的是：{{ words }}
git_distrusts: '{{ folder }} 属于其他用户，git 拒绝读取，leafnote 因此无法判断哪些文件已提交、哪些改过名。如果信任这个仓库，请运行 `git config --global --add safe.directory "{{ folder }}"`。'
git_too_old: 'PATH 里的 git 版本太旧，不支持 {{ folder }} 的仓库格式（reftable 需要 2.45），leafnote 因此无法判断哪些文件已提交、哪些改过名。请换用较新的 git。'
left_out: '当前是稀疏检出，仓库里的 {{ path }} 没有检出，leafnote 不会读取或改动那里的内容。请在 {{ top }} 运行 `git sparse-checkout add "{{ folder }}"`。'

# Frontmatter 与配置
unclosed: '{{ file }}：frontmatter 没有结束。请在最后一个字段后面加一行 `---`。'
not_a_field: '{{ file }}：第 {{ line }} 行不是 `键: 值` 的格式。请改正；如果是笔记正文，请在它前面用 `---` 结束 frontmatter。'
not_yaml: '{{ file }}：第 {{ line }} 行不是合法的 YAML，整个文件未生效。每一项请写成 `key: value`，用半角冒号加空格，并用空格缩进。'
key_twice: '{{ file }}：`{{ key }}` 出现了两次且取值不同（第 {{ line }} 行），请只保留一个。'
uneven_fields: '{{ file }}：frontmatter 的缩进不齐，无法安全修改。请把各个键对齐后重试。'
too_deep: '{{ file }}：YAML 嵌套超过 {{ limit }} 层，请改成扁平的写法。'
aliases: '{{ file }}：用了 YAML 锚点和别名，leafnote 不支持。请直接写出取值。'
not_a_flag: '{{ file }}：`{{ key }}: {{ value }}` 只能是 true 或 false。'
bad_metadata: '{{ file }}：`metadata` 里的字段读不出来。请在它下面每个字段写一行，加上缩进，前面不要加短横线。'
not_a_date: '{{ file }}：`{{ key }}: {{ value }}` 不是日期，请写成 YYYY-MM-DD。'
ambiguous_date: '{{ file }}：`{{ key }}: {{ value }}` 可以理解成不止一个日期，请写成 YYYY-MM-DD。'
wrong_folder: '{{ file }}：写的是 `type: {{ stated }}`，却放在 {{ folder }}/ 下。请移动文件或修改 type。'
name_twice: '{{ file }}：与 {{ other }} 重名，只有后者会被召回。请改名或合并。'
missing_fields: '{{ file }}：frontmatter 顶层缺少 {{ keys }}。不影响使用，补上后才符合 schema。'
off_schema: '{{ file }}：{{ keys }} 不符合 schema。不影响使用，规则见 .agent/rules/memory-protocol.md。'
secret: '{{ file }}：疑似含有敏感信息。注入时会打码，但文件里仍是明文：请删掉；如已提交，请更换该密钥。'
unknown_setting: '{{ file }}：第 {{ line }} 行的 `{{ key }}` 不是已知的设置项。{% if close %}是不是想写 `{{ close }}`？{% else %}它不起作用，`{{ leafnote }} doctor --fix` 可将其删除。{% endif %}'
misnamed_config: '{{ file }}：不会被读取。请把其中的配置移到同目录的 config.yaml，然后删除它。在此之前不会归档任何笔记。'
bad_setting: '{{ file }}：第 {{ line }} 行的 `{{ key }}` 不能是 `{{ value }}`。改好之前不会归档任何笔记；可选的值见 .agent/memory/README.md。'
unknown_language: '{{ file }}：`language: {{ language }}` 不是已知的语言标签，请改为 {{ available }} 之一，或 de、pt-BR 这样的标签。改正之前不会归档任何笔记。'
bad_catalog: '{{ file }}：不是合法的 YAML 映射，未被使用。请检查引号和缩进。'
unknown_phrases: '{{ file }}：`{{ key }}` 不是已知的短语类别，已忽略。请删除它，或把其中的短语移到 docs/capture.md 列出的键下。'
bad_template: '{{ file }}：模板无法使用（{{ reason }}），请修改或删除。'
fixed_notice: '{{ file }}：这条文字告诉用户笔记存到了哪里，项目不能改写。请删掉它。'

# 索引与整体情况
unlisted: '{{ file }}：在 MEMORY.md 里没有对应的行。会话里照样会列出它；`{{ leafnote }} doctor --fix` 会把这一行写进文件。'
stale_counts: '{{ file }}：标题里的计数与笔记不符，`{{ leafnote }} doctor --fix` 可以修正。'
due: '{{ file }}：已过期或超出上限，不再发送。`{{ leafnote }} doctor --fix` 会将它归档。'
dead_line: '{{ file }}：列出的 {{ target }} 不存在。如果不是同事还没提交，请删掉这一行。'
listed_twice: '{{ file }}：{{ target }} 重复出现，请只保留一行。'
duplicate: '{{ file }}：似乎与 {{ other }} 重复。如果那条已经写全了：`{{ leafnote }} archive {{ name }}`。'
rivals: '{{ file }}：与 {{ other }} 冲突。如果那条才是对的：`{{ leafnote }} archive {{ name }}`。如果两条都成立，请各自写明适用范围。'
cites_renamed: '{{ file }}：提到的 {{ target }} 已改名为 {{ now }}。`{{ leafnote }} doctor --fix` 会同步更新。'
cites_deleted: '{{ file }}：提到的 {{ target }} 已被删除。请用 `{{ leafnote }} edit {{ name }}` 更新，或运行 `{{ leafnote }} archive {{ name }}`。'
shadowed: '{{ file }}：与 {{ other }} 同名，因此不会发送给你。两条都想要，请给其中一条改名。'
too_many_rule_files: 有 {{ count }} 个规则文件超出了 300 个的上限，没有读取：{{ names }}。请合并一些，或删掉不再用的。
over_cap: '{{ file }}：有 {{ count }} 条笔记，超过 {{ cap }} 条的上限。请归档一些，或在 config.yaml 里调高上限。'
dead_pointer: '{{ file }}：指向的 {{ target }} 在项目里不存在。请更新或归档这条笔记。'
stray: '{{ file }}：不会被读取。笔记须以 .md 结尾，并直接放在 user/、feedback/、project/ 或 reference/ 下。'
bad_path_pattern: '{% if file %}{{ file }}：{% endif %}`{{ pattern }}` 不是有效的路径模式。请按 .gitignore 的写法，通配符最多 6 个，其中 `**` 最多 3 个。'
bad_command_pattern: '{% if file %}{{ file }}：{% endif %}`{{ pattern }}` 不是有效的命令模式。请写一个程序名和它后面的词，例如 `git push --force`。'
matches_nothing: '{{ file }}：模式 `{{ pattern }}` 没有匹配到项目里的任何文件。模式从项目根目录算起。'

# 主题树
not_json: '{{ file }}：不是合法的 JSON（第 {{ line }} 行），未被使用。请修正，或从 git 恢复。'
not_an_object: '{{ file }}：内容必须是 JSON 对象。请修正，或从 git 恢复。'
not_leaf_paths: '{{ file }}：`{{ key }}` 的值必须是主题路径的列表。'
no_leaf_file: '{{ file }}：提到的主题 {{ leaf }} 没有对应文件。用 `{{ leafnote }} leaf add` 创建，或用 `{{ leafnote }} doctor --fix` 去掉。'
leaf_moved: '{{ file }}：写的是 `path: {{ stated }}`，实际位置是 {{ leaf }}。`{{ leafnote }} doctor --fix` 会以实际位置为准。'
core_disagrees: '{{ file }}：`in_core` 与 core.json 不一致。目前按核心主题处理，`{{ leafnote }} doctor --fix` 会照此统一；要取消请用 `{{ leafnote }} leaf core {{ leaf }} --off`。'
label_twice: '{{ file }}：主题说明与 {{ other }} 完全相同，路由时无法区分。请改写，或删掉其中一个。'
no_such_leaf: 没有主题 {{ leaf }}。{% if close %}是不是想找 {{ close }}？{% endif %}`{{ leafnote }} tree` 可列出所有主题，`{{ leafnote }} leaf add` 可新建。
leaf_exists: 主题 {{ leaf }} 已存在。请换一个路径，或直接编辑它的文件。
bad_leaf_path: '`{{ leaf }}` 不能用作主题路径。请用斜杠连接的词，例如 backend/payments。'
empty_label: 主题需要一段主题说明：写明哪些事物、事件和说法应当路由到这里。

# 命令
no_memory: '{{ folder }} 及其上级目录里没有 .agent/memory/。请在项目里运行 `{{ leafnote }} init`。'
no_such_note: 没有名为 {{ name }} 的笔记。{% if close %}是不是想找 {{ close }}？{% else %}`{{ leafnote }} list` 可列出全部笔记。{% endif %}
no_such_type: 没有 {{ type }} 这种类型。请用 user、feedback、project 或 reference。
no_such_layer: 没有 {{ layer }} 这一层。请用 team、private 或 personal。
past_date: '`--expires {{ value }}` 不是今天或以后的日期。请写成 YYYY-MM-DD。'
is_a_rule: '{{ name }} 属于规则文件 {{ file }}，leafnote 从不修改它。请直接编辑该文件，或用 `{{ leafnote }} mute` 为自己屏蔽。'
already_there: '{{ name }} 已经在 {{ layer }} 层了。'
in_other_layer: '{{ name }} 在 {{ actual }} 层，不在 {{ layer }} 层。请去掉 --layer，或先用 `{{ leafnote }} move` 移动它。'
which_layer: '{{ name }} 可能指 {{ one }}，也可能指 {{ other }}，因此没有删除。请用 --layer 指明。'
name_taken: '{{ file }}：与 {{ other }} 同名，没有移动。请先给其中一条改名或将其归档。'
would_expose: '{{ file }}：其中有{% if kinds %}敏感信息（{{ kinds }}）{% else %} <private> 内容{% endif %}，移过去团队就会看到，所以没有移动。请先用 `{{ leafnote }} edit {{ name }}` 删掉它，再移动。'
not_muted: '{{ name }} 没有被屏蔽。{% if muted %}已屏蔽的有：{{ muted }}{% endif %}'
is_archived: '{{ name }} 已归档，可用 `{{ leafnote }} restore {{ name }}` 恢复。'
is_live: '{{ name }} 没有归档，无需恢复。'
empty_note: 没有可保存的内容：文本为空，或全部是私密内容。
text_too_large: 文本超过了单条笔记 {{ limit }} KB 的上限。请把内容放进项目里的文件，再用 reference 笔记指向它。
markers_in_text: 文本第 {{ line }} 行有合并冲突标记。如果只是示例，请放进三个反引号的代码块里。
evict_other_type: '{{ name }} 是 {{ actual }} 笔记，归档它不能给 {{ type }} 腾出位置。请指定一条 {{ type }} 笔记。'
editor_failed: 编辑器 `{{ editor }}` 运行失败（{{ reason }}）。请把 EDITOR 设为可用的编辑器。
bad_case: '{{ file }}：第 {{ line }} 行应当是一个 JSON 对象，包含文本 `prompt` 和列表 `expect`。'
unknown_expected: '{{ file }}：期望召回 {{ names }}，但没有叫这个名字的笔记，因此算作漏掉。`{{ leafnote }} list` 会列出所有名称。'
no_source: '{{ folder }} 不存在。请指定笔记所在的目录：`{{ leafnote }} import 路径`。'
own_source: '{{ folder }} 就是本项目自己的记忆，无需导入。请换一个目录。'
damaged_archive: '{{ file }}：压缩包已损坏（{{ reason }}），没有导入任何内容。请重新复制，或用 `{{ leafnote }} export` 再导出一份。'
foreign_archive: '{{ file }}：其中的 `{{ member }}` 不在记忆目录之内，没有导入任何内容。请使用 `{{ leafnote }} export` 导出的压缩包。'
not_portable: '{{ file }}：这个文件名在别的系统上无法使用，没有导出任何内容。请先改名。'
would_overwrite: '{{ file }}：文件已存在，而且不是之前导出的。请换一个文件名。'
no_such_proposal: 没有第 {{ number }} 条候选{% if numbers %}，列表里有 {{ numbers }}{% endif %}。未作任何改动。运行 `{{ leafnote }} learn` 可查看列表。
no_request: '{{ file }}：没有等待回答的请求。`{{ leafnote }} learn --request` 会输出下一个。'
no_state: '{{ folder }}：无法写入，因此没有读取任何内容。请检查磁盘，或在沙箱之外运行。'
no_reader: 这需要阅读器。请用 `{{ leafnote }} init --reader host` 开启，或让智能体按 `{{ leafnote }} guide grow-tree` 去做。
reader_in_team: '{{ file }}：这里的 `reader` 不生效，团队的文件只能关闭阅读器。请删掉它；自己想用的话，运行 `{{ leafnote }} init --reader host`。'
reader_busy: 阅读器还在忙别的读取，请过几分钟再试。
reader_cap: 阅读器今天的 {{ count }} 次调用已用完。`{{ leafnote }} learn` 可以马上读完剩下的。
reader_missing: 阅读器无法启动 {{ program }}（{{ reason }}）。请把它加入 PATH，或在 config.yaml 的 `reader` 里写出命令的完整路径。
reader_late: 阅读器（{{ program }}）{{ seconds }} 秒内没有回答，已被终止。请确认它能手动运行，或在 config.yaml 的 `reader` 里换一个更快的模型。
reader_flood: 阅读器（{{ program }}）的输出超过 {{ limit }} KB，已被终止。请检查 config.yaml 里 `reader` 的命令。
reader_failed: 阅读器（{{ program }}）以状态 {{ code }} 退出{% if said %}：“{{ said }}”{% endif %}。{% if host %}如果是没登录，请启动 {{ host }} 并在其中登录，因为钩子拿不到环境变量里的令牌。如果是模型不存在，请在 config.yaml 的 `reader` 里写一条使用你已有模型的命令。{% else %}请检查 config.yaml 里 `reader` 的命令。{% endif %}
reader_nonsense: '{% if file %}{{ file }}：{% endif %}阅读器的回答不是所要求的 JSON 对象{% if said %}：“{{ said }}”{% endif %}。如果一直这样，请在 config.yaml 的 `reader` 里换一个更强的模型。'
reader_unreachable: 阅读器连不上 {{ host }} 当时使用的服务商，也不会把你的话发给别家。请让智能体按 `{{ leafnote }} guide learn` 去读，或在 config.yaml 的 `reader` 里写一条你自己的命令。
no_mcp: MCP 服务器还需要一个依赖包。安装命令：{{ python }} -m pip install 'leafnote[mcp]'（用 pipx 安装的：pipx inject leafnote mcp）
no_place_for_page: 项目和你的缓存目录都不可写。请用 --output 指定页面的位置。
page_without_own: '{{ file }}：可能被 git 提交，因此没有包含你的私有笔记和个人笔记。不加 --output 生成的页面里有这些笔记。'

# 安装与钩子
init_in_home: 这里是你的主目录。请在项目里运行 init，或加上 `--scope user` 为你的所有项目注册钩子。
private_and_team: '`--private` 不产生任何要提交的文件，而 `--scope team` 会。请去掉其中一个。'
no_such_language: '`{{ language }}` 不是已知的语言标签。请用 {{ available }} 之一，或 de、pt-BR、ja 这样的标签。'
no_templates: '{{ folder }}：这不是含有模板的目录或 git 地址。模板里每种语言一个目录，放着 en/hooks.yaml、zh/.agent/memory/project/on-call.md 这样的文件。'
no_template_source: '{{ folder }}：这台机器上找不到它的模板来源，没有做任何改动。请指定：`{{ leafnote }} init --templates SOURCE`。'
template_unreachable: '{{ folder }}：获取失败（{{ reason }}），没有做任何改动。请确认 `git clone` 能拉到它。'
template_ref: '{{ folder }}：没有{% if ref %}名为 `{{ ref }}` 的分支、标签或提交{% else %}带提交的默认分支{% endif %}，没有做任何改动。请在 @ 后面写一个存在的。'
template_too_large: '{{ folder }}：模板文件超过 {{ limit }} 个，没有做任何改动。请确认来源是否正确。'
bad_record: '{{ file }}：已损坏，无法把项目和模板作比较。请从 git 恢复，或删除后运行 `{{ leafnote }} init --templates SOURCE`。'
name_twice_in_template: '{{ file }}：与 {{ other }} 重名，没有做任何改动。请改名或合并。'
unknown_variable: '{{ file }}：模板里没有 `{{ name }}` 这个变量，没有做任何改动。正文本身带双花括号时，请放在 {{ "`{% raw %}` 和 `{% endraw %}`" }} 之间。'
drift: '{{ file }}：{% if is_missing %}模板里有，这里却没有{% else %}与模板不一致（{{ keys }}{% if keys and in_text %}、{% endif %}{% if in_text %}正文{% endif %}）{% endif %}。要改用模板的版本：`{{ leafnote }} init --update --overwrite`。'
bad_settings: '{{ file }}：不是标准 JSON（第 {{ line }} 行），未作改动。请修正或去掉注释后重新运行。'
odd_settings: '{{ file }}：其中的钩子或权限不符合宿主的格式，未作改动。请修正后重新运行。'
no_hooks: 本项目没有注册钩子，也没有钩子运行过。如果没用插件，请运行 `{{ leafnote }} init`（别人的项目请加 --private）。
no_hooks_in_worktree: 主工作区里的 {{ host }} 钩子对这个 git worktree 不生效。请在这里运行 `{{ leafnote }} init`，或用 `--scope user` 一次性对所有 worktree 生效。
no_merge_driver: 本地仓库还没有配置 leafnote 的合并驱动，合并分支时 MEMORY.md 可能冲突。运行 `{{ leafnote }} init` 即可配置。
hooks_missing: '{{ file }}：缺少 {{ events }} 的 leafnote 钩子。请运行 `{{ leafnote }} init --host {{ host }} --scope {{ scope }}`。'
hook_gone: '{{ file }}：钩子指向的程序已不存在。请运行 `{{ leafnote }} init --host {{ host }}`。'
not_on_path: '{{ file }}：钩子要从 PATH 里找 `leafnote`，但没有找到。请把它所在的目录加入 PATH。'
hook_not_run: '{{ file }}：钩子命令被改过或来自另一份安装，因此没有试运行。`{{ leafnote }} init --host {{ host }}` 可重新生成。'
hook_failed: '{{ file }}：钩子没有正常响应（{{ reason }}）。请重新安装 leafnote，再运行 `{{ leafnote }} init --host {{ host }}`。'
index_twice: '{{ file }}：另一个 SessionStart 钩子（cortex-agent 自带一个）也在注入 MEMORY.md，模型会收到两份。请删掉那个钩子。'
bad_event: 钩子收到的不是一个 32 MB 以内的 JSON 事件，已跳过。如果反复出现，请运行 `{{ leafnote }} doctor`。
fault: 钩子运行出错（{{ reason }}，位置 {{ where }}）。笔记不受影响。详情见 `{{ leafnote }} log`，也可以运行 `{{ leafnote }} doctor` 排查。
