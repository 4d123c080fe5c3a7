- id: leafnote-doctor
  name: leafnote doctor
  description: Check the agent memory's notes, index and topic tree.
  entry: leafnote doctor
  language: python
  files: (^|/)(\.agent/memory|memory/v3/data)/
  pass_filenames: false
