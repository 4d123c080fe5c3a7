"""One short function for each hook, and what a session has been sent."""
