"""Write to one source: one lock, atomic replace, expiry and caps."""
