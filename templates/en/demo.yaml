# The scenes of `leafnote demo`, and the invented project in which they play.

leaf_label: 'Payments in the shop: Stripe webhooks, refunds, chargebacks and payouts.'
preference: Lead with the result, and keep answers under ten lines.
fact: Stripe webhooks can arrive twice. **How to apply:** deduplicate them by event id before charging.
rule: Install packages with pnpm. **Why:** npm writes a second lockfile.
old_rule: No releases during the stocktaking week.
start: 'A session starts: the protocol, the core and the index'
routed: A prompt brings the note that it needs
routed_prompt: the stripe webhook handler charged a customer twice
quiet: A prompt that needs nothing gets nothing
quiet_prompt: ok, go ahead
held: The agent is about to break a rule, and the call is held once
taught: You state a rule. The agent gets a hint, and if it does not save the rule, leafnote does
taught_prompt: From now on, always back up the database before running a migration.
recalled: In a new session, the rule comes back when it matters
recalled_prompt: run the new database migration
expired: Ninety-one days later, old feedback is archived
model_gets: the model gets
nothing: (nothing)
next: That project was temporary, and is gone. For a real one, run `{{ leafnote }} init` in it.
