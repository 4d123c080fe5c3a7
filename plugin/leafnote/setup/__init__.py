"""Set a project up, and take the hooks out again."""
