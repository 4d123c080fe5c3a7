# 钩子输出的文字。变量在渲染之后才填入，所以不能对它们用过滤器或条件判断。

# 给模型看的
protocol: |-
  # 项目记忆
  笔记是带日期的背景资料，与用户当下的话或代码冲突时，以用户和代码为准。和提问相关的笔记会自动附上；全部笔记列在 .agent/memory/MEMORY.md，某一行与手头的事有关时，请打开那个文件。
  用户说出长期有效的规则、偏好、纠正或项目事实时，请立即保存：
  {{ leafnote }} add '规则内容。**原因：**…… **做法：**……' --type feedback --name short-name --cue '甲, 乙, 丙'
  - --type：feedback（纠正，会过期）、user（用户的个人偏好）、project（项目事实）、reference（资料在哪里）。
  - --cue：12 到 16 个线索词，中英文各半，写别人在用得上这条笔记时会说、而笔记里没有的词。
  - --leaf 路径：归入某个主题。--replace 名称：同时归档被它取代的旧笔记。
  - 笔记约束的是某个操作时，加上 --command 'npm install' 或 --path 'db/**'，执行到那一步会收到提醒。
  一次性的指令、密钥、代码和 git 里已有的信息都不要存。完整规则见 .agent/rules/memory-protocol.md
recall_only: |-
  # 项目记忆
  以下主题是背景资料，与用户当下的话或代码冲突时，以用户和代码为准。用户运行 `{{ leafnote }} init` 之后才能保存笔记。
stub: 本项目还没有主题树，这里显示的叶子只是自带的示例，与项目无关。运行 `{{ leafnote }} init` 可建立真正的主题树。
subagent: 以下是项目记忆中的常驻笔记，与你的任务或代码冲突时，以任务和代码为准。其余笔记见 .agent/memory/MEMORY.md。
core: |-
  ## 核心叶子 {{ path }}
  {{ label }}
core_brief: '## 核心叶子（过长，未展开）：{{ path }}'
core_left_out: 还有 {{ count }} 条核心笔记或叶子放不下，可用 `{{ leafnote }} tree` 查看。
index: 笔记索引（.agent/memory/MEMORY.md，链接相对于该目录）：
index_part: 笔记索引第 {{ part }} 部分（.agent/memory/MEMORY.md，链接相对于该目录）：
index_continues: 索引的其余内容在另外几部分里。如果没有看到，请阅读 .agent/memory/MEMORY.md。
index_left_out: （此处省略了 {{ count }} 条，文件里都有。）
expiring: 即将过期：{{ names }}。如果仍然适用，请问用户是否长期保留：`{{ leafnote }} promote 名称`。
over_cap: '{{ type }} 笔记有 {{ count }} 条，上限是 {{ cap }} 条。请挑选要合并或归档的笔记：`{{ leafnote }} archive 名称`。'
evicted_for_agent: feedback 超出上限，已归档：{{ names }}。想换一条：`{{ leafnote }} restore 名称 --evict 另一条`。
recalled: 来自项目记忆（带日期的背景资料）：
note: |-
  ### {{ path }}（{{ day }}）
  {{ text }}
note_cut: |-
  ### {{ path }}（{{ day }}）
  {{ description }}
  [节选：这条笔记较长，全文见文件。]
  {{ text }}
undated: 无日期
leaf: 主题 {{ path }}：{{ label }}
pointer: '- {{ path }}：{{ description }}'
withdrawn: 笔记 {{ name }} 已归档或删除，不再适用。
hint: 如果这条消息里有长期有效的规则、偏好或事实，请写成脱离上下文也能看懂的笔记并保存：`{{ leafnote }} add 内容 --cue ...`。
hint_close: 如果这条消息里有笔记 {{ name }} 尚未记录的长期规则、偏好或事实，请保存：`{{ leafnote }} add 内容 --cue ...`；若是对该笔记的修改，加上 `--replace {{ name }}`。
hint_rival: 这条消息可能改变了笔记 {{ name }} 里的规则。如果是，请保存新规则：`{{ leafnote }} add 内容 --replace {{ name }} --cue ...`。
held: 这条命令与一条笔记有关，因此被拦截一次，尚未执行。请先读笔记；如果仍要执行，再运行一次即可通过。
for_command: 这条命令有相关笔记：
for_path: 这个文件有相关笔记：

# 给用户看的
saved: 已记下“{{ text }}”（{{ path }}）。撤销：{{ leafnote }} forget {{ name }}
renewed: 你再次提到了这条规则，笔记 {{ name }} 已续期到 {{ day }}。
masked: 其中的敏感信息已打码，没有写入任何文件。
rival: 它可能与笔记 {{ name }}（“{{ text }}”）冲突。如果旧的已不适用：{{ leafnote }} archive {{ name }}
expired: 已过期并归档：{{ names }}。撤销：{{ leafnote }} restore 名称
evicted: feedback 超出上限，已归档：{{ names }}。撤销：{{ leafnote }} restore 名称
expiring_for_user: 即将过期：{{ names }}。要长期保留：{{ leafnote }} promote 名称
more_problems: 另有 {{ count }} 个问题，请运行 {{ leafnote }} doctor
