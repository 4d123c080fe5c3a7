request:
  - ^for the handbook | ^{polite} file this
polite:
  - kindly do | be so good and
craft:
  - runbook | handbook
points:
  - +36 = {request}
  - -9 = {question} wrong
