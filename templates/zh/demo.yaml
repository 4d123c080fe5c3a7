# `leafnote demo` 的各个场景，以及其中虚构的项目。

leaf_label: 商城的支付：Stripe 回调、退款、拒付和结算。
preference: 先说结论，回答不超过十行。
fact: Stripe 支付回调可能重复送达。**做法：**扣款前先按事件 id 去重。
rule: 安装依赖用 pnpm。**原因：**npm 会多生成一份锁文件。
old_rule: 盘点周不发版。
start: 会话开始：注入记忆规则、核心和索引
routed: 提问带出了需要的笔记
routed_prompt: stripe 支付回调给同一个客户扣了两次款
quiet: 不需要笔记的提问，什么也不注入
quiet_prompt: 好的，继续
held: 智能体即将违反规则，调用被拦截一次
taught: 你定下一条规则。智能体会收到提示；它没保存的话，leafnote 来保存
taught_prompt: 记住：以后执行数据库迁移之前都要先备份。
recalled: 新的会话里，规则在用得上的时候出现
recalled_prompt: 执行一下新的数据库迁移
expired: 九十一天后，过期的反馈被归档
model_gets: 模型收到
nothing: （无）
next: 演示用的临时项目已删除。要在真实项目里使用，请在项目目录运行 `{{ leafnote }} init`。
