"""What this machine remembers of sessions: their ledgers, the capture queue and the log."""
