# What the hooks tell the user. A project's templates cannot change these. Variables take no filter and no condition.

saved: 'saved "{{ text }}" as {{ path }}. Undo: {{ leafnote }} forget {{ name }}'
seen_by_private: 'it is private: only you get it.'
share: 'it is private. To share it with the team: {{ leafnote }} move {{ name }} team'
share_several: 'this is private. To share it with the team: {{ leafnote }} move {{ names }} team'
reader_replaced: 'it replaces "{{ text }}". To get that back: {{ leafnote }} restore {{ name }}'
now_standing: 'you had to say "{{ text }}" again, so every session now starts with it. Undo: {{ leafnote }} promote {{ name }} --no-always'
reader_paused: '{{ cause }} Your turns stay unread, and it tries again later.'
agent_added: 'the agent saved "{{ text }}" in your {{ layer }} layer, as {{ path }}. Undo: {{ leafnote }} forget {{ name }} --layer {{ layer }}'
agent_archived: 'the agent archived {{ name }} ("{{ text }}"). Undo: {{ leafnote }} restore {{ name }}'
agent_replaced: 'the agent replaced "{{ text }}" by "{{ new }}". To get the old note back: {{ leafnote }} restore {{ name }}'
not_filed: 'so the note that the agent left was not saved. It said: {{ text }}'
not_queued: what you just said could not be stored, so it may not become a note. Check that the disk has room and that your home folder can be written, then say it again.
renewed: you said it again, so the note {{ name }} now lasts until {{ day }}.
masked: a secret in it was masked, and was written nowhere.
rival: 'it may contradict the note {{ name }} ("{{ text }}"). If that no longer holds: {{ leafnote }} archive {{ name }}'
expired: 'expired and archived: {{ names }}. Undo: {{ leafnote }} restore NAME'
evicted: 'archived, as feedback was over its cap: {{ names }}. Undo: {{ leafnote }} restore NAME'
set_aside: 'expired or over the cap, and no longer sent: {{ names }}. To keep one: {{ leafnote }} promote NAME. To archive them: {{ leafnote }} doctor --fix'
made_room: '{{ type }} was at its cap, so the agent''s new note pushed {{ name }} into the archive. Undo: {{ leafnote }} restore {{ name }} --evict NAME'
expiring_for_user: 'expiring soon: {{ names }}. To keep one for good: {{ leafnote }} promote NAME'
standing_left_out: 'no room at the start for these standing notes, so they come only when a prompt matches: {{ names }}. Shorten or merge some, or raise start_budget in config.yaml.'
more_problems: and {{ count }} more. Run {{ leafnote }} doctor
tell_user: 'The user cannot see these notices from leafnote. Pass them on briefly in your reply, with their commands, and do not run those yourself:'
as_is: '{{ text }}'
