# The scenes of `leafnote demo`, and the invented project in which they play.

leaf_label: 'Payments in the shop: Stripe webhooks, refunds, chargebacks and payouts.'
fact: Stripe webhooks can arrive twice. **How to apply:** deduplicate them by event id before charging.
rule: Install packages with pnpm. **Why:** npm writes a second lockfile.
old_rule: No releases during the stocktaking week.
standing: Ask before you commit. **Why:** the user reviews each diff first.
remedy: 'If the tests stop with `role "ci_runner" does not exist`, run `make test-db` once.'
citing: An order takes one coupon at most. The coupon limit is checked in `{{ path }}`.
rule_file: |
  ## Invoice rounding
  Round invoice totals half up to whole cents, once, after tax.

  ## Product photos
  Product photos are WebP, at most 1600 pixels wide.
past_prompt_1: Add paging to the orders page. I'll run the dev server myself.
past_prompt_2: Fix the login loop. I'll run the dev server myself.
past_prompt_3: Rename the export button. I'll run the dev server myself.
section: The first day. Claude Code gets the one section that it needs of rules that were written for Cursor
section_prompt: the invoice total is off by a cent after rounding
learned: Your past sessions show what you keep repeating. You keep number 1
start: 'Some notes later, a session starts: the protocol, your standing rules, and the other notes whole while they fit'
routed: A prompt brings the note that it needs
routed_prompt: the stripe webhook handler charged a customer twice
quiet: A prompt that needs nothing gets nothing
quiet_prompt: ok, go ahead
held: The agent is about to break a rule, and the call is held once
failed: A command fails, and the note that explains the error arrives
renamed: After a `git mv`, a note that names the old path comes with the new one
renamed_prompt: raise the coupon limit to two for each order
taught: You state a rule. The agent gets a hint, and if it does not save the rule, leafnote does
taught_prompt: From now on, always back up the database before running a migration.
recalled: In a new session, the rule comes back when it matters
recalled_prompt: run the new database migration
expired: Ninety-one days later, old feedback is archived
model_gets: the model gets
lines_left_out: (… {{ count }} more lines)
nothing: (nothing)
next: That project was temporary, and is gone. For a real one, run `{{ leafnote }} init` in it.
