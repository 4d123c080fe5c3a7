# 各命令的输出。

skill_command: 如果 shell 找不到 `leafnote`，请改用会话开始时项目记忆给出的完整命令。
aborted: 已取消。
compiling: 正在编译笔记
field: '{{ label }}：{{ value }}'
column_name: 名称
column_type: 类型
column_description: 描述
column_created: 创建于
column_expires: 到期
column_tags: 标签
column_leaves: 主题
column_cues: 线索词
column_paths: 打开这些文件时提醒
column_commands: 运行这些命令前提醒一次
column_source: 来源
column_author: 仅用于
column_path: 路径
column_score: 得分
column_note: 笔记
column_leaf: 主题
column_sent: 发送形式
column_why: 原因
column_matched: 命中词
column_measure: 指标
column_value: 数值
column_notes: 条数
column_cap: 上限
column_action: 处理
column_layer: 层
column_rule: 规则文件的小节
column_number: 编号
column_sessions: 会话数
column_last: 最近一次
column_said: 你说过的话
described: '{% if muted %}（已屏蔽）{% endif %}{% if always %}（常驻）{% endif %}{{ description }}'

# init 与 uninstall
file_created: 已创建 {{ path }}
file_renewed: 已更新 {{ path }}
file_kept: 保留了你的 {{ path }}
template_added: 新增 {{ path }}
template_updated: 更新 {{ path }}
template_archived: 归档 {{ path }}（模板已删除它）
template_removed: 删除 {{ path }}（模板不再提供它）
template_kept: 保留了你的 {{ path }}{% if keys %}（{{ keys }}）{% endif %}，因为你和模板都改了它
template_done: '{% if not count %}模板没有变化。{% elif dry_run %}以上是更新将做的改动，目前什么都没改。{% else %}模板已应用。`{{ leafnote }} doctor` 会列出项目与模板仍不一致的地方。{% endif %}'
dry_run_what: --dry-run 和 --overwrite 要和 --update 或 --templates 一起用
merge_driver: 已为 MEMORY.md 和 assignments.json 配置 git 合并驱动。
registered: 已在 {{ file }} 注册 {{ host }} 钩子{% if scope == "local" %}，只对你生效，该文件不会进入 git{% elif scope == "team" %}，请提交该文件；没装 leafnote 的同事不受影响{% else %}，对你的所有项目生效{% endif %}。
registered_already: '{{ file }} 里的 {{ host }} 钩子已是最新。'
allowed: 已允许智能体直接运行：{{ commands }}。这些命令都不会删除笔记。
portable_needs_path: 这些钩子要从 PATH 里找 `leafnote`，但现在找不到。请把它所在的目录加入 PATH。
worktrees: 新建的 git worktree 里没有这些钩子，请在其中运行 `{{ leafnote }} init --host {{ host }}`，或者加上 `--scope user` 一次性对所有 worktree 生效。
found: 现成可用的内容：
found_rules: '- {{ files }} 里有 {{ count }} 节规则。不会自行加载这些文件的智能体，现在也能在用得上时收到。查看：{{ leafnote }} list --layer rules'
found_sessions: '- {{ count }} 个历史会话。从你说过的话里挑选笔记：{{ leafnote }} learn'
found_large_history: '- 历史会话较多，没有逐个统计。从本项目的会话里挑选笔记：{{ leafnote }} learn'
found_auto_memory: '- Claude Code 的自动记忆有 {{ count }} 个文件，位于 {{ folder }}。{% if is_on %}若只想保留一份记忆，请在 .claude/settings.local.json 里设置 "autoMemoryEnabled": false。{% endif %}导入：{{ leafnote }} import'
english_wording: 笔记用 {{ language }} 记录和召回。leafnote 没有这种语言的文字，自己的提示仍用英文。
ready: leafnote 已在 {{ root }} 就绪。{% if hooks %}对智能体说一句“以后都……”，再用 `{{ leafnote }} status` 看看。{% endif %}
ready_everywhere: leafnote 已在你的所有项目中就绪，不会往项目里放任何文件。对智能体说一句“以后……”，再用 `{{ leafnote }} status` 看看。
ready_private: '你在本项目的笔记存放在 {{ folder }}，不会被 git 提交。{% if shared %}这里也有团队笔记：`add` 默认存到团队层，加 `--layer private` 才存到你这里。{% endif %}'
reader_offer: 只靠规则，你想让它记住的事大约只能发现五分之一，阅读器则能发现大部分。它会把你的提问和每条回复的一小段，发给本来就收到过这些内容的宿主的小模型。大约每四条提问调用一次，消耗的是你的额度。
reader_ask: 要开启阅读器吗？
reader_command: 要开启：{{ leafnote }} init --reader host
reader_host: 阅读器已对你的所有项目开启（{{ file }}）。要关闭：{{ leafnote }} init --reader off
reader_off: 阅读器已关闭（{{ file }}）。要开启：{{ leafnote }} init --reader host
reader_outranked: 在这个项目里它仍然{% if is_on %}开着{% else %}关着{% endif %}，因为另有设置优先：请查看各个 config.yaml 里的 `reader` 和 `capture`。
doubled: '{{ file }} 里还有手动注册的 leafnote 钩子。请删掉它们，否则智能体会收到重复的内容。'
merge_driver_removed: 已移除 git 合并驱动，需要时可用 `{{ leafnote }} init --host none` 重新配置。
unregistered: 已从 {{ file }} 移除 {{ host }} 钩子。
still_registered: '{{ file }} 里仍有钩子。{% if folder %}要移除，请在 {{ folder }} 里运行{% else %}移除方法{% endif %}：{{ leafnote }} uninstall --host {{ host }} --scope {{ scope }}'
uninstalled: 笔记都还留在原处。
nothing_registered: 没有需要移除的钩子。

# 笔记
added: 已保存 {{ path }}{% if expires %}（{{ expires }} 到期）{% endif %}
seen_by_team: 提交后整个团队都会用到它。
seen_by_author: 它只在你的会话里生效，但提交后同事也能看到内容。
seen_by_private: 这是私有笔记，只在本项目里对你生效。{% if has_team %}要分享给团队：{{ leafnote }} move {{ name }} team{% endif %}
seen_by_personal: 这是个人笔记，在你的所有项目里对你生效。
standing: 这是常驻笔记，每个会话一开始就会收到。
left_for_hook: 这里无法写入 {{ layer }} 层，下一个钩子会把笔记存进去，无需其他操作。
namesake: '{{ path }} 与它同名。按 private、team、personal 的顺序，只会发送最靠前的一条。'
renamed: 指定的名称已被占用或不合规范，改用 {{ name }}。
picked_leaf: 已归入 {{ leaves }}。如需调整：{{ leafnote }} assign {{ name }} 主题
masked: 其中的敏感信息或私密内容已打码，没有写入任何文件。
said_on: '{{ text }}（说于 {{ day }}）'
replaced: 被取代的 {{ name }} 已归档。
inherited: '  沿用了它的{{ label }}：{{ value }}'
inherited_type: 类型
inherited_leaves: 主题
inherited_cues: 线索词
inherited_paths: 路径触发条件
inherited_commands: 命令触发条件
evicted: '{{ type }} 已达上限，{{ name }} 被归档。想换一条：{{ leafnote }} restore {{ name }} --evict 名称，或下次用 add --evict 名称。'
no_need_to_evict: 还有空位，{{ name }} 没有被归档。
near_duplicate: 它与 {{ name }}（“{{ text }}”）基本重复。只保留新的：{{ leafnote }} archive {{ name }}
rival: 它可能与 {{ name }}（“{{ text }}”）冲突。如果旧的已不适用：{{ leafnote }} archive {{ name }}，或下次用 add --replace {{ name }}。
no_cues: 这条笔记没有线索词。用 --cue 补上中英文的其他说法，召回率会高很多。
no_notes: 还没有这类笔记。
edited: '{{ path }} 可以正常读取，索引已同步。'
archived: 已归档到 {{ path }}。撤销：{{ leafnote }} restore {{ name }}
restored: 已恢复 {{ path }}{% if expires %}（{{ expires }} 到期）{% endif %}
promoted: 已长期保留：{{ path }}
forgotten: 已删除 {{ path }}
moved: 已移到 {{ path }}
muted: 已在这个项目里为你屏蔽 {{ name }}。撤销：{{ leafnote }} unmute {{ name }}
unmuted: '{{ name }} 已恢复，会重新出现在你的会话里。'

# search、route、eval 与 log
nothing_found: 没有匹配的笔记。{% if not archived %}加 --archived 可同时搜索归档。{% endif %}
route_what: 请给出一条提问、--path 或 --command
terms: 检索词（按稀有度）：{{ terms }}
route_core: 以下笔记属于核心，始终在上下文中：{{ names }}
route_expired: '{{ name }} 本来能匹配，但已经过期。要长期保留：{{ leafnote }} promote {{ name }}'
route_archived: '{{ name }} 本来能匹配，但已经归档。要恢复：{{ leafnote }} restore {{ name }}'
route_size: '{% if size %}将注入 {{ size }} 个字符。{% else %}不会注入任何内容。{% endif %}'
trigger_hold: '{{ name }}：匹配 `{{ pattern }}`。每个会话里第一次这样的调用会被拦截，并给出这条笔记。'
trigger_context: '{{ name }}：匹配 `{{ pattern }}`。这条笔记会加入上下文，每个会话一次。'
trigger_off: '{{ name }}：匹配 `{{ pattern }}`，但 config.yaml 里关闭了 triggers。'
no_trigger: 没有笔记的触发条件与之匹配。
form_whole: 全文
form_pointer: 摘要
form_leaf: 主题
form_none: 不发送
form_protocol: 记忆规则
form_index: 索引
form_notice: 通知
form_hint: 保存提示
form_withdrawn: 不再适用
form_held: 拦截调用
form_reminder: 提醒
reason_clear: 明显相关
reason_possible: 可能相关
reason_in-leaf: 在命中的主题里排名靠前
reason_has-note: 包含全文发送的笔记
reason_weak: 得分太低
reason_outscored: 远低于最高分
reason_full: 名额已被更相关的占满
reason_core: 属于核心
reason_start: 在 start_budget 之内
reason_evicted: 因上限归档，但高度匹配
reason_budget: prompt_budget 不够
reason_empty: 初始主题，且没有要发送的笔记
reason_newer: 优先于另一条被发送的笔记
reason_cited: 提到了该文件
reason_failure: 能解释这次失败
reason_path: 路径触发
reason_command: 命令触发
eval_missed: 漏掉 {{ names }}：{{ prompt }}
eval_cases: 提问数
eval_whole: 所需笔记全文发送
eval_shown: 全文或摘要
eval_recall_at_5: 位于前五
eval_precision: 全文发送的准确率
eval_quiet: 无需笔记时不发全文
log_entry: '{{ at }}  {{ session }}  {{ event }}  {{ characters }} 字符  {{ subject }}'
log_given: '{{ form }} {{ name }}{% if why %}（{{ why }}{% if matched %}：{{ matched }}{% endif %}）{% endif %}'
log_empty: 这里还没有钩子运行过。
event_start: 会话开始
event_subagent: 子智能体
event_prompt: 提问
event_tool: 工具调用
event_fault: 故障
event_failure: 命令失败

# 主题树
tree_workspace: '{{ folder }}（来自 LEAFNOTE_WORKSPACE）'
tree_project: '{{ folder }}（项目的 memory-v3 主题树）'
tree_memory: '{{ folder }}'
tree_none: 还没有（用 `{{ leafnote }} leaf add` 建立）
tree_borrowed: 还没有（用 `{{ leafnote }} leaf add` 建立）
tree_stub: 自带的示例（运行 `{{ leafnote }} init` 建立真正的主题树）
core_mark: （核心）
standing_mark: （常驻）
also_in: 也属于 {{ leaves }}
unassigned: （未归类）
leaf_added: 已添加{% if in_core %}核心{% endif %}主题 {{ path }}。
leaf_moved: 已把 {{ old }} 连同笔记移到 {{ path }}。
leaf_removed: 已删除主题 {{ path }}。{% if unassigned %}以下笔记不再属于任何主题，但不影响召回：{{ unassigned | join("、") }}{% endif %}
leaf_core: '{{ path }} {% if in_core %}已设为核心，每个会话都会带上{% else %}已移出核心{% endif %}。'
assigned: '{{ name }} 现在属于 {{ leaves | join("、") }}。'
grown_leaf: '  {% if label %}{{ label }} {% endif %}（{{ names }}）'
grown_is_shared: 新主题会写入 {{ folder }}，团队都能看到。请确认标签里没有泄露你私有笔记的内容。
grown_ask: 要应用吗？
grown: 笔记已归入这 {{ leaves | length }} 个主题。
grown_needs_yes: 还没有做任何改动。要应用：{{ leafnote }} tree --grow --yes
grown_nothing: 没有需要添加的主题。

# status、doctor、import 与 view
status_archived: 已归档：{{ count }} 条
status_layer_team: team：{{ folder }}（整个团队）
status_layer_private: private：{{ folder }}（仅你，在这个项目里）
status_layer_personal: personal：{{ folder }}（仅你，在所有项目里）
status_rules: 规则文件：{{ files }} 个，共 {{ sections }} 节，可用 `{{ leafnote }} list --layer rules` 查看。
status_rule_files_left_out: 超出 300 个上限、没有读取的规则文件（{{ count }} 个）：{{ names }}
status_with_gone_files: 提到的文件已不存在（{{ count }}）：{{ names }}。详情见 `{{ leafnote }} doctor`。
status_contradicted: 与其他笔记冲突（{{ count }}）：{{ names }}。详情见 `{{ leafnote }} doctor`。
status_muted: 已为你屏蔽（{{ count }}）：{{ names }}
status_unshared: 私有且与你个人无关的笔记（{{ count }} 条）。要分享给团队：{{ leafnote }} move {{ names }} team
status_hidden: 对你隐藏：{{ author }} 的 {{ count }} 条 user 笔记
status_expiring: '{{ expires }} 到期：{{ name }}，召回过 {{ recalls }} 次。长期保留：{{ leafnote }} promote {{ name }}'
status_awaiting_review: 待确认的自动笔记（{{ count }}）：{{ names }}
status_without_cues: 没有线索词（{{ count }}）：{{ names }}
status_most_recalled: 召回最多：{{ names }}
status_never_recalled: 在本机从未召回（{{ count }}）：{{ names }}
status_tree: 主题树：{{ tree }}；共 {{ leaves }} 个主题，其中核心 {{ core | length }} 个
status_start: 每次会话开始注入 {{ characters }} 个字符，分 {{ parts }} 部分
status_reader: 阅读器：{{ setting }}。至今调用 {{ calls }} 次，发送 {{ size }} KB；还有 {{ unread }} 轮未读。
status_no_reader: 阅读器：已关闭，只能发现明说的规则。要开启：{{ leafnote }} init --reader host
status_candidates: 有 {{ count }} 条候选笔记等你决定：{{ leafnote }} learn
status_repeated: 这些已经是笔记，你却还得再说一遍（{{ count }} 条）：{{ names }}
status_grow: 有 {{ count }} 条笔记没有合适的主题。要补上主题：{% if has_reader %}{{ leafnote }} tree --grow{% else %}让智能体按 `{{ leafnote }} guide grow-tree` 去做{% endif %}
status_registered: 钩子：{{ host }}，注册于 {{ file }}
status_never_fired: '{{ host }} 钩子还没有在这里运行过。如果已经开过会话，请运行 `{{ leafnote }} doctor`，并确认宿主信任本项目。'
status_fired: '{{ hook }} 最近一次运行：{{ at }}'
status_no_hooks: 没有注册钩子，也没有钩子运行过。请运行 `{{ leafnote }} init`。
status_problems: 有 {{ count }} 个问题，请运行 `{{ leafnote }} doctor`
doctor_error: 错误：{{ message }}
doctor_warning: 警告：{{ message }}
doctor_fixed: 已修复：{{ message }}
doctor_would_fix: 将修复：{{ message }}
doctor_summary: '{% if errors or warnings %}{{ errors }} 个错误，{{ warnings }} 个警告。{% else %}一切正常。{% endif %}{% if fixable %}其中 {{ fixable }} 个可用 `{{ leafnote }} doctor --fix` 修复。{% endif %}'
import_source: 来源：{{ folder }}（不会被改动）
import_action: '{% if archived %}放入 _archive/{% elif newer %}更新{% else %}新增{% endif %}{% if masked %}，敏感信息打码{% endif %}'
import_cap: '{{ type }} 的上限调高到 {{ cap }}。'
import_full: 超出上限的笔记会放入 _archive/；加 --raise-caps 则改为调高上限。
import_into_team: 它们将存入 team 层，提交后能访问仓库的人都看得到。
import_into_private: 它们将存入 private 层，只在这个项目里对你生效。
import_into_personal: 它们将存入 personal 层，在你的所有项目里对你生效。
import_skipped: 已跳过（{{ count }}）：{{ names }}。如需导入其中某一项，请直接指定它的路径。
import_shares_own_memory: 警告：这是你自己的 Claude Code 记忆，可能含有个人信息，存入 team 层后同事都能看到。只想自己用，请在导入时加上 `--layer private`。
import_may_be_foreign: 警告：Claude Code 按项目路径给这个目录命名，并把非 ASCII 字符都换成短横线，所以其他项目可能也在用它。请确认这些笔记属于本项目。
import_in_place: leafnote 已经在直接读取 {{ files }}，不导入也能用。为免重复，导入的小节会为你屏蔽；但在你把它们从文件里删掉之前，同事和会自行加载该文件的宿主仍会收到两份。
import_muted: 已屏蔽 {{ count }} 节规则，改由笔记提供。恢复某一节：{{ leafnote }} unmute {{ name }}
import_ask: 导入这些笔记吗？
imported: 已导入 {{ count }} 条笔记。{% if known %}另有 {{ known }} 条之前已存在。{% endif %}
import_overflow: 其中 {{ count }} 条放在 _archive/：{{ names }}。可用 `{{ leafnote }} restore 名称` 取出。
import_into_folder: '{{ notes }} 条新笔记（连同主题和屏蔽设置）将写入 {{ folder }} 的 {{ layer }} 层'
exported: 已把你的 {{ notes }} 条私有和个人笔记写入 {{ path }}。在另一台机器上运行：{{ leafnote }} import FILE
viewed: 请用浏览器打开：{{ path }}

# learn
learn_reading: 正在读取历史会话
learn_asking: 阅读器正在读
learn_now_ask: 现在就从这些会话里找笔记吗？
learn_send: 有 {{ count }} 条以往的提问还没读（{{ size }} KB，密钥已遮盖）。读完大约要调用 {{ to }} {{ calls }} 次。{% if left %}更早的 {{ left }} 条留到下次。{% endif %}
learn_send_ask: 要发送吗？
learn_send_needs_yes: 没有发送，只用规则看了一遍。要发送：{{ leafnote }} learn --yes
learn_was_read: 阅读器读了 {{ count }} 轮对话。
learn_read: 已读取本项目 {{ sessions }} 个会话里你的 {{ prompts }} 条提问。
learn_no_history: 本机没有找到本项目或其 worktree 的历史会话，暂时没有可整理的内容。
learn_compressed: 跳过了 {{ count }} 个已压缩的 Codex 会话（不一定属于本项目）。要读取它们，请用 Python 3.14 或更高版本安装 leafnote。
learn_damaged: 跳过了 {{ count }} 处损坏的行或无法读取的文件。
learn_nothing: 没有值得新记的内容：要么笔记和规则文件里已经有了，要么只针对某次任务。
learn_how_to_save: 目前还没有保存。要保留{% if not layer %}（仅自己可见）{% endif %}：{{ leafnote }} learn --save N{% if layer %} --layer {{ layer }}{% endif %}（如 1 或 1,3-5）。不想再看到某条：--drop N
learn_bad_pick: 请给出列表里的编号，如 2 或 1,3-5。
learn_known: 记忆里已有这条内容，没有重复保存。
candidate: '{% if always %}（常驻）{% endif %}{{ text }}{% if replaces %}（取代 {{ replaces }}）{% endif %}'
learn_card: 第 {{ number }} 条，共 {{ count }} 条：在 {{ sessions }} 个会话里说过{% if last %}，最近一次是 {{ last }}{% endif %}
learn_keys: '[k] 保留  {% if has_team %}[t] 分享给团队  {% endif %}[e] 编辑  [d] 丢弃  [s] 跳过  [q] 退出'
learn_dropped: 已丢弃第 {{ number }} 条，以后不会再推荐。
