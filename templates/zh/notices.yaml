# 钩子告诉用户的话。项目的模板不能改写这些文字。变量不能带过滤器或条件。

saved: 已记下“{{ text }}”（{{ path }}）。撤销：{{ leafnote }} forget {{ name }}
seen_by_private: 这是私有笔记，只对你生效。
share: 这是私有笔记。要分享给团队：{{ leafnote }} move {{ name }} team
share_several: 以上是私有的。要分享给团队：{{ leafnote }} move {{ names }} team
reader_replaced: 它取代了“{{ text }}”。要找回：{{ leafnote }} restore {{ name }}
now_standing: 你又说了一遍“{{ text }}”，所以以后每个会话一开始就会带上它。撤销：{{ leafnote }} promote {{ name }} --no-always
reader_paused: '{{ cause }}这些对话仍是未读状态，稍后会再试。'
agent_added: 智能体把“{{ text }}”存到了你的 {{ layer }} 层（{{ path }}）。撤销：{{ leafnote }} forget {{ name }} --layer {{ layer }}
agent_archived: 智能体归档了 {{ name }}（“{{ text }}”）。撤销：{{ leafnote }} restore {{ name }}
agent_replaced: 智能体把“{{ text }}”换成了“{{ new }}”。要找回旧笔记：{{ leafnote }} restore {{ name }}
not_filed: 因此智能体留下的笔记没有保存，内容是：{{ text }}
not_queued: 刚才的话没能存下来，可能不会成为笔记。请检查磁盘空间和主目录的写权限，然后再说一遍。
renewed: 你再次提到了这条规则，笔记 {{ name }} 已续期到 {{ day }}。
masked: 其中的敏感信息已打码，没有写入任何文件。
rival: 它可能与笔记 {{ name }}（“{{ text }}”）冲突。如果旧的已不适用：{{ leafnote }} archive {{ name }}
expired: 已过期并归档：{{ names }}。撤销：{{ leafnote }} restore 名称
evicted: feedback 超出上限，已归档：{{ names }}。撤销：{{ leafnote }} restore 名称
set_aside: 已过期或超出上限，不再发送：{{ names }}。要保留：{{ leafnote }} promote 名称。要归档：{{ leafnote }} doctor --fix
made_room: '{{ type }} 已达上限，智能体新存的笔记把 {{ name }} 挤进了归档。撤销：{{ leafnote }} restore {{ name }} --evict 名称'
expiring_for_user: 即将过期：{{ names }}。要长期保留：{{ leafnote }} promote 名称
standing_left_out: 这些常驻笔记在会话开始时放不下，只有提问匹配时才会发送：{{ names }}。请精简或合并几条，或调高 config.yaml 里的 start_budget。
more_problems: 另有 {{ count }} 个问题，请运行 {{ leafnote }} doctor
tell_user: '用户看不到 leafnote 的以下通知。请在回复中简要转告，并附上其中的命令，但不要自己执行：'
as_is: '{{ text }}'
