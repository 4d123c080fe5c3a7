"""What the commands, the hooks and the Python API do to a memory."""
