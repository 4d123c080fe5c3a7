protocol: |-
  # Acme handbook
  Save what lasts with `{{ leafnote }} add TEXT`.
core: |-
  ## Always: {{ path }}
  {{ label }}
index: 'The handbook''s contents:'
recalled: 'From the handbook:'
note: |-
  ### Page {{ path }}, written {{ day }}
  {{ text }}
leaf: 'Chapter {{ path }}: {{ label }}'
pointer: '- See {{ path }}: {{ description }}'
hint: 'Is this for the handbook? `{{ leafnote }} add TEXT`'
held: The handbook has a page on this command. Read it, then repeat the command.
for_path: 'The handbook has a page on this file:'
saved: 'the handbook now has "{{ text }}" in {{ path }}. Undo: {{ leafnote }} forget {{ name }}'
