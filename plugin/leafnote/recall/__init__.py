"""Route a prompt, a tool call or a session's start to the notes that it needs."""
