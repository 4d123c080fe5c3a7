"""Plain text: search terms, secrets and sizes."""
