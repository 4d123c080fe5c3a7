"""Every text that a user or an agent reads, from the templates."""
