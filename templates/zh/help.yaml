# 命令的帮助文字。参数的说明写在 `<命令>.<参数>`，通用的写在 `any.<参数>`。

usage: 用法：{{ usage }} [选项]
meaning: '{{ text }}{% if choices %}可选 {{ choices }}。{% endif %}{% if default %}默认 {{ default }}。{% endif %}'
missing: 缺少 {{ name }}。用法见 `{{ command }} --help`。
invalid: '{{ name }} 的取值无效。{% if choices %}可选 {{ choices }}。{% endif %}用法见 `{{ command }} --help`。'
wrong_usage: 用法有误：{{ detail }}（见 `{{ command }} --help`）

leafnote: 编程智能体的记忆：存放在仓库里的 Markdown 笔记，由钩子自动召回。
any.version: 显示版本。
any.install_completion: 为当前 shell 安装命令补全。
any.show_completion: 输出当前 shell 的补全脚本。
any.as_json: 以 JSON 输出。
any.name: 笔记名称。
any.path: 主题的路径，例如 backend/payments。
any.evict: 该类型已满时要归档的笔记。
any.layer: 在哪一层查找。默认取最先找到这条笔记的那一层。

init: 初始化本项目的记忆并注册钩子，可重复运行。
init.lang: 项目的语言，如 en、zh、zh-TW、de 或 pt-BR。默认沿用现有设置，没有则按系统语言选英文或中文。
init.host: 要注册的宿主，可重复指定。默认沿用已注册的宿主，没有则为 claude。
init.scope: 钩子的生效范围：local 仅你在本项目，team 整个团队（需提交），user 你的所有项目。
init.private: 记忆只给自己用，不写入任何会被 git 提交的文件。
init.templates: 公司模板：一个目录或 git 地址，后面可以加 @REF。
init.update: 把项目更新到模板的最新状态，项目自己改过的地方保留。
init.overwrite: 项目改过模板内容的地方，改用模板的版本。
init.dry_run: 只显示模板会带来哪些改动。
init.reader: 让宿主的小模型从你的提问里读出值得长期记住的内容。对你的所有项目生效。
uninstall: 移除 init 注册的钩子和权限，笔记保留。
uninstall.host: 只处理这个宿主，默认全部。
uninstall.scope: 只处理这个范围。默认：本项目的钩子，团队已提交的除外。
demo: 在临时项目里演示完整流程。
demo.lang: en、zh、zh-TW 或 zh-HK。
guide: 输出一份给智能体的操作指南。
guide.topic: 指南名称。
hook: 处理标准输入里的一个钩子事件，由宿主调用。
mcp: 通过标准输入输出提供 MCP 服务，供没有钩子的智能体使用。

add: 保存一条笔记。
add.text: 要记住的内容；写 - 则从标准输入读取。
add.type: 笔记类型。默认是 feedback，只有这种会过期。
add.layer: 给谁用：团队（team）、你在本项目里（private）或你在所有项目里（personal）。默认 team；user 类型的笔记或没有团队层时为 private。
add.name: 文件名，默认根据内容生成。
add.description: 索引里的一行描述，默认取标题或第一段。
add.tag: 标签，可重复指定或用逗号分隔。
add.leaf: 要归入的主题，可重复指定。默认自动选择。
add.cue: 线索词，即用得上这条笔记时人们会说的词。可重复指定或用逗号分隔。
add.path: 笔记约束的文件，按 gitignore 的写法，可重复指定。
add.command: 笔记约束的命令，例如 "git push --force"，可重复指定。
add.replace: 被这条笔记取代的旧笔记，会被归档。未另行指定时，沿用它的类型、主题、线索词和触发条件。
add.expires: 最后有效的一天（YYYY-MM-DD），用于只在一段时间内有效的规则。
add.always: 常驻笔记：任何任务都适用，每个会话一开始就会收到。
list: 列出笔记。
list.type: 只看这种类型。
list.layer: 只看这一层。默认是 rules 以外的所有层。
list.archived: 改为列出已归档的笔记。
show: 查看一条笔记及其主题、线索词和触发条件。
edit: 用 $EDITOR 打开笔记，保存后检查。
archive: 归档一条笔记。
restore: 恢复已归档的笔记，过期的会自动续期。
promote: 长期保留一条笔记。
promote.type: 改成哪种类型。默认不变。
promote.always: 设为每个会话都会收到的常驻笔记，或改回普通笔记。
forget: 删除一条笔记及其在本机的副本，不再确认。
move: 把笔记连同所属主题移到另一层。
move.names: 一条或多条笔记的名称。
move.to: 移到哪一层。
mute: 只为自己屏蔽一条笔记、一节规则或整个规则文件。
mute.name: 笔记名称、小节名称或规则文件的路径。
unmute: 取消屏蔽。

search: 搜索笔记，中英文均可。
search.words: 搜索词。
search.archived: 同时搜索归档。
route: 解释某条提问、某个文件或某条命令会得到哪些笔记。
route.prompt: 一条提问，视为会话里的第一条。
route.path: 要与路径触发条件匹配的文件。
route.command: 一行 shell 命令，用来匹配命令触发条件。
route.host: 宿主，决定需要补发哪些规则文件。默认是 claude。
eval: 用标注好的提问评估路由效果。
eval.cases: JSON Lines 文件，每行包含 "prompt" 和 "expect"（笔记名称列表）。
log: 查看注入了什么、为什么、有多大。
log.limit: 显示最近多少条。

tree: 查看主题及其笔记、核心和未归类的笔记。
tree.grow: 请阅读器为还没有主题的笔记提出合适的主题。
tree.yes: 应用 --grow 的提议。
leaf: 修改主题树的主题。
leaf add: 添加主题。
leaf add.label: 100 到 300 词的主题说明：哪些事物、事件和说法应当路由到这里。
leaf add.core: 设为核心。
leaf move: 移动主题，笔记随之移动。
leaf move.new_path: 新路径。
leaf remove: 删除主题，笔记保留。
leaf core: 把主题设为核心（每个会话都会带上），或移出核心。
leaf core.on: 设为核心或移出。
assign: 指定一条笔记属于哪些主题。
assign.leaves: 一个或多个主题路径。
assign.add: 同时保留原有的主题。

status: 查看容量、到期情况、主题树，以及钩子是否在运行。
doctor: 检查记忆和钩子，有错误时退出码为 1。
doctor.fix: 修复可以安全修复的问题。
doctor.dry_run: 只显示 --fix 会修复什么，不作改动。
doctor.strict: 有警告时退出码也为 1。
import: 导入 Claude Code 的自动记忆、一个笔记目录、规则文件，或 export 导出的压缩包。
import.path: 目录或文件，默认是本项目的自动记忆。
import.layer: 笔记存到哪一层。默认 private。
import.yes: 不再确认。
import.raise_caps: 调高上限，而不是把放不下的笔记归档。
export: 把你的个人笔记和所有项目的私有笔记写进一个压缩包，以便带到另一台机器。
export.file: 要写入的压缩包，例如 ~/leafnote.zip。
learn: 读取你说过的话（包括以往的会话），然后保留、分享、修改或丢弃候选笔记。
learn.save: 保存上一次列表里的这些编号，如 2 或 1,3-5；可重复。
learn.drop: 永久丢弃上一次列表里的这几条，可重复。
learn.layer: 存入哪一层，默认是 private。
learn.yes: 不再询问，直接把以往的会话发给阅读器。
learn.request: 输出给阅读器的下一个请求；都读完了则不输出。
learn.answer: 应用对该请求的回答。写 - 则从标准输入读取。
view: 把记忆生成为一个离线 HTML 页面。
view.output: 输出位置，默认在你的缓存目录里，不在项目中。
