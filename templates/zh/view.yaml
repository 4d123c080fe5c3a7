# `leafnote view` 生成的页面。变量由浏览器填入，不能用过滤器和条件。
# 以 `_one` 结尾的键在数量为 1 时代替同名的键。

title: '{{ name }} 的记忆'
as_of: 截至 {{ date }}
needs_script: 本页面需要启用 JavaScript，不会发起任何网络请求。
dark: 深色模式
skip: 跳到概览
overview: 概览
separator: 、
notes: '{{ count }} 条笔记'
notes_one: '{{ count }} 条笔记'
leaves: '{{ count }} 个主题'
leaves_one: '{{ count }} 个主题'
sections: '{{ count }} 段规则'
sections_one: '{{ count }} 段规则'
more: 还有 {{ count }} 条
problems: 发现 {{ count }} 个问题，页面内容可能不全。请运行 `leafnote doctor`。
problems_one: 发现一个问题，页面内容可能不全。请运行 `leafnote doctor`。
holds_own: 本页含有你的 {{ count }} 条私有或个人笔记，转发前请留意。
holds_own_one: 本页含有你的一条私有或个人笔记，转发前请留意。
holds_candidates: 本页含有你在历史会话里说过的话，转发前请留意。

# 还没有笔记时
start: 还没有笔记，先记一条吧
start_rules: 下面这些规则文件会直接读取，不用导入。它们没写到的，再记成笔记。
start_tell: 对智能体说一句“以后都……”
start_add: 或者自己添加，例如：`leafnote add "每次提交前先跑测试"`
start_learn: 或者从历史会话里挑选：`leafnote learn`
start_init: 先初始化项目：`leafnote init`

type_user: 用户
type_feedback: 反馈
type_project: 项目
type_reference: 参考
type_rule: 规则

# 筛选
filters: 筛选
filter_all: 全部
layer_team: 团队
layer_private: 私有
layer_personal: 个人
layer_rules: 规则文件
state_always: 常驻
state_overridden: 被覆盖
state_evicted: 被挤出
state_muted: 已屏蔽
state_gone: 引用失效
state_contradicted: 有冲突

# 列表旁的命令
how_retire: 归档不再需要的笔记：`leafnote archive 名称`
how_keep: 长期保留：`leafnote promote 名称`
how_restore: 恢复：`leafnote restore 名称`

# 主题树
tree: 主题树
tree_keys: 方向键在树中移动，Enter 打开，Esc 关闭，/ 搜索。
tree_stub: 这是自带的示例。运行 `leafnote init` 建立真正的主题树。
tree_workspace: 这棵主题树来自 `LEAFNOTE_WORKSPACE`，可能与其他项目共用。
collapse_all: 全部收起
expand_all: 全部展开
legend: 图例
core: 核心
core_leaf: 核心主题
shared: 属于多个主题
also_in: 也属于 {{ leaves }}
unassigned: 未归类
no_notes: 暂无笔记

# 概览
waiting: 待处理
candidates: '{{ count }} 条候选笔记'
candidates_one: '{{ count }} 条候选笔记'
how_learn: 保留或丢弃：`leafnote learn`
reader_on: 阅读器已开启
reader_off: 阅读器已关闭
reader_unread: 还有 {{ count }} 轮对话没有整理。
reader_unread_one: 还有一轮对话没有整理。
reader_all_read: 所有对话都已整理。
reader_calls: 已调用模型 {{ count }} 次，共发送 {{ size }}。
reader_calls_one: 已调用模型一次，共发送 {{ size }}。
repeated: 已有笔记，你却又说了一遍
caps: 用量与上限
cap_used: '{{ count }} / {{ cap }}'
cap_over: 超出上限 {{ count }} 条
expiry: 到期时间
expiry_none: 没有会到期的笔记。
expiry_chart: 每周到期的笔记数
expiry_week: '{{ date }} 及之前：{{ count }} 条'
expiry_later: '{{ date }} 之后：{{ count }} 条'
today: 今天
later: 更晚
days_left: '{{ count }} 天后'
days_left_one: 明天
expired: 已过期
most_recalled: 召回最多
none_recalled: 本机还没有召回过核心以外的笔记。
never_recalled: 从未召回
all_recalled: 没有这类笔记。
recall_scope: 只统计本机，不含核心笔记。
evicted: 因上限被挤出
evicted_scope: 不在索引里，但提问高度匹配时仍会发送。
archive: 归档
archive_none: 没有已归档的笔记。

# 搜索
search: 搜索笔记和主题
results: 搜索结果
found: 找到 {{ count }} 项
found_one: 找到 {{ count }} 项
found_none_here: 当前筛选下没有匹配的内容。
found_elsewhere: 其他层或其他状态下还有 {{ count }} 条匹配的笔记。
found_elsewhere_one: 其他层或其他状态下还有一条匹配的笔记。
show_all: 显示全部
found_none: 没有匹配的内容。换个说法试试。

# 阅读面板
close: 关闭
leaf: 主题
archived: 已归档
automatic: 自动保存
only_for: 仅用于 {{ name }}
source: 查看原文（智能体收到的内容）
field_leaves: 主题
field_created: 创建于
field_expires: 到期
field_recalls: 召回
field_repeated: 重复交代
field_tags: 标签
field_cues: 线索词
field_paths: 路径触发
field_commands: 命令触发
field_path: 路径
field_label: 主题说明
field_notes: 笔记
no_expiry: 长期有效
not_recalled: 在本机从未召回
recalls: '{{ count }} 次'
recalls_one: 一次
core_explained: 每个会话都会带上这个主题和它的笔记。
always_explained: 这是常驻笔记，不管做什么任务，会话一开始就会收到。
always_rule_explained: 规则文件声明它适用于所有任务。
overridden_explained: '{{ layer }}层有一条同名笔记，所以这条不会发送给你。两条都想要，请给其中一条改名。'
evicted_explained: 同类笔记已达上限，这条被挤出了索引。提问高度匹配时仍会发送。
archived_explained: 已归档，不会再发送。
to_share: 分享给团队：`leafnote move {{ name }} team`
to_edit: 修改：`leafnote edit {{ name }}`
to_promote: 长期保留：`leafnote promote {{ name }}`
file_deleted: 引用的 `{{ path }}` 已被删除。
file_renamed: 引用的 `{{ path }}` 已改名为 `{{ now }}`。
contradicted_by: 与较新的笔记 `{{ name }}` 冲突。
to_archive: 归档，不再发送：`leafnote archive {{ name }}`
to_mute: 只对自己屏蔽：`leafnote mute {{ name }}`
to_unmute: 取消屏蔽：`leafnote unmute {{ name }}`
to_restore: 恢复：`leafnote restore {{ name }}`
