"""Match commands and paths against the patterns of notes."""
