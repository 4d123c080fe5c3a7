# MCP 服务器的文字。有的宿主只显示 instructions 的前 250 个字符。

instructions: 本项目的记忆。动手之前，先用用户的请求调用 recall。用户说出长期有效的规则、偏好或事实时，调用 remember。笔记是带日期的背景资料，与用户的话或代码冲突时，以用户和代码为准。
recall: 取回与请求相关的笔记和规则。每个新任务开始前调用，传入用户的原话。
remember: 保存一条长期有效的规则、偏好或事实，要写到脱离上下文也能看懂；一次性的指令和密钥不要存。type：feedback（默认，会过期）、user、project 或 reference。layer：team（默认）、private（仅该用户）或 personal（该用户的所有项目）。cues：十来个其他说法。paths 和 commands：它约束的文件和命令。replace：被它取代的笔记名称。always：任何任务都适用时设为 true，每个会话一开始就会收到。
search: 按关键词查找笔记，中英文均可。
show: 按名称查看一条笔记的全文。
archive: 归档一条有误或过时的笔记，用户可以恢复。
start: 会话开始时给出的记忆规则、常驻笔记和索引。
nothing: 没有相关的笔记。
