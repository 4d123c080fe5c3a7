# 钩子给模型看的文字。变量在渲染之后才填入，所以不能对它们用过滤器或条件判断。

protocol: |-
  # 项目记忆
  笔记是带日期的背景资料，与用户的话或代码冲突时，以用户和代码为准。和提问相关的笔记会自动附上，其余见 {{ index }}。
  用户说出长期有效的规则、偏好或事实时请保存，一次性的指令和密钥不要存：
  {{ leafnote }} add '规则。**原因：**……' --name short-name --cue '十来个其他说法'
  任何任务都适用的加 --always。--type 可选 feedback（不用会过期）、user、project、reference。只与该用户有关的加 --layer private，适用于其所有项目的加 --layer personal。加 --command 'npm install' 或 --path 'db/**' 可在操作时收到提醒。取代旧笔记用 --replace 名称。
  有误的笔记用 `archive 名称` 归档。详见 `guide remember`。
chinese_cues: 线索词中英文各半。
other_language: 笔记和线索词用 {{ language }} 写，名称用英文。
recall_only: |-
  # 项目记忆
  以下主题是背景资料，与用户当下的话或代码冲突时，以用户和代码为准。用户运行 `{{ leafnote }} init` 之后才能保存笔记。
stub: 本项目还没有主题树，这里显示的主题只是自带的示例，与项目无关。运行 `{{ leafnote }} init` 可建立真正的主题树。
subagent: 以下是项目记忆中的常驻笔记，与你的任务或代码冲突时，以任务和代码为准。其余笔记可用 `{{ leafnote }} search 关键词` 查找。
core: |-
  ## 核心主题 {{ path }}
  {{ label }}
core_brief: '## 核心主题（过长，未展开）：{{ path }}'
core_left_out: 还有 {{ count }} 条核心笔记或主题放不下，可用 `{{ leafnote }} tree` 查看。
index: 团队笔记索引（.agent/memory/MEMORY.md，链接相对于该目录）：
index_team: 团队笔记索引（{{ file }}，链接相对于该目录）：
index_private: 该用户在本项目的私有笔记索引，团队看不到（{{ file }}，链接相对于该目录）：
index_personal: 该用户跨项目的个人笔记索引，与本项目的笔记或规则冲突时以项目为准（{{ file }}，链接相对于该目录）：
index_continues: 索引的其余内容在另外几部分里。如果没有看到，请运行 `{{ leafnote }} list`。
index_left_out: （此处省略了 {{ count }} 条，文件里都有。）
expiring: 即将过期：{{ names }}。如果仍然适用，请问用户是否长期保留：`{{ leafnote }} promote 名称`。
over_cap: '{{ type }} 笔记有 {{ count }} 条，上限是 {{ cap }} 条。请挑选要合并或归档的笔记：`{{ leafnote }} archive 名称`。'
evicted_for_agent: feedback 超出上限，已归档：{{ names }}。想换一条：`{{ leafnote }} restore 名称 --evict 另一条`。
recalled: 来自项目记忆（带日期的背景资料）：
note: |-
  ### {{ path }}（{{ day }}）
  {{ text }}
note_own: |-
  ### {{ name }}（{{ layer }}，{{ day }}）
  {{ text }}
note_cut: |-
  ### {{ path }}（{{ day }}）
  {{ description }}
  [节选：这条笔记较长，全文见文件。]
  {{ text }}
undated: 无日期
archived_for_room: '[因超出上限而归档，并非内容有误。]'
leaf: 主题 {{ path }}：{{ label }}
leaf_path: 主题：{{ path }}
rule: |-
  ### {{ path }}：{{ heading }}
  {{ text }}
rule_untitled: |-
  ### {{ path }}
  {{ text }}
rule_cut: |-
  ### {{ path }}：{{ heading }}（节选，全文见文件）
  {{ text }}
more_rules: '{{ path }} 里还有 {{ count }} 节规则适用于这个文件，修改前请先阅读。'
contradicted: '[与笔记 {{ name }} 冲突，以那条为准。]'
contradicted_line: '[与 {{ name }} 冲突，以那条为准]'
file_renamed: '[{{ path }} 后来已改名为 {{ now }}。]'
file_deleted: '[{{ path }} 后来已被删除，这条笔记可能已过时。]'
pointer: '- {{ path }}：{{ description }}'
withdrawn: 笔记 {{ name }} 已归档或删除，不再适用。
hint: 如果这条消息里有长期有效的规则、偏好或事实，请写成脱离上下文也能看懂的笔记并保存：`{{ leafnote }} add 内容 --cue ...`；只在一段时间内有效的，加上 `--expires 日期`。
hint_close: 如果这条消息里有笔记 {{ name }} 尚未记录的长期规则、偏好或事实，请保存：`{{ leafnote }} add 内容 --cue ...`；若是对该笔记的修改，加上 `--replace {{ name }}`。
hint_rival: 这条消息可能改变了笔记 {{ name }} 里的规则。如果是，请保存新规则：`{{ leafnote }} add 内容 --replace {{ name }} --cue ...`。
held: 这条命令与一条笔记有关，因此被拦截一次，尚未执行。请先读笔记；如果仍要执行，再运行一次即可通过。
for_command: 这条命令有相关笔记：
for_path: 这个文件有相关的笔记或规则：
for_cited: 这些笔记提到了这个文件：
for_failure: 这条笔记也许能解释这次失败：
