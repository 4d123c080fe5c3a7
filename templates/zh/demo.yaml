# `leafnote demo` 的各个场景，以及其中虚构的项目。

leaf_label: 商城的支付：Stripe 回调、退款、拒付和结算。
fact: Stripe 支付回调可能重复送达。**做法：**扣款前先按事件 id 去重。
rule: 安装依赖用 pnpm。**原因：**npm 会多生成一份锁文件。
old_rule: 盘点周不发版。
standing: 提交前先问一声。**原因：**用户要先看一遍改动。
remedy: 测试报 `role "ci_runner" does not exist` 时，先运行一次 `make test-db`。
citing: 每个订单最多用一张优惠券，优惠券上限在 `{{ path }}` 里校验。
rule_file: |
  ## 发票金额取整
  发票总额在计税之后四舍五入到分，只取整一次。

  ## 商品图片
  商品图片用 WebP 格式，宽度不超过 1600 像素。
past_prompt_1: 给订单页加上分页。开发服务器我自己启动。
past_prompt_2: 修一下登录死循环。开发服务器我自己启动。
past_prompt_3: 把导出按钮改个名字。开发服务器我自己启动。
section: 第一天：规则是写给 Cursor 的，Claude Code 也能收到用得上的那一节
section_prompt: 发票总额取整后差了一分钱
learned: 从历史会话里找出你反复交代的话，你保留了第 1 条
start: 存了几条笔记之后，新会话开始：协议、常驻规则，以及预算内的其他笔记全文
routed: 提问带出了需要的笔记
routed_prompt: stripe 支付回调给同一个客户扣了两次款
quiet: 不需要笔记的提问，什么也不注入
quiet_prompt: 好的，继续
held: 智能体即将违反规则，调用被拦截一次
failed: 命令失败，能解释这个报错的笔记随即送达
renamed: 文件被 `git mv` 改名后，提到旧路径的笔记会附上新路径
renamed_prompt: 把每个订单的优惠券上限改成两张
taught: 你定下一条规则。智能体会收到提示；它没保存的话，leafnote 来保存
taught_prompt: 记住：以后执行数据库迁移之前都要先备份。
recalled: 新的会话里，规则在用得上的时候出现
recalled_prompt: 执行一下新的数据库迁移
expired: 九十一天后，过期的反馈被归档
model_gets: 模型收到
lines_left_out: （此处省略 {{ count }} 行）
nothing: （无）
next: 演示用的临时项目已删除。要在真实项目里使用，请在项目目录运行 `{{ leafnote }} init`。
