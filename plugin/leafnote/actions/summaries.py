from leafnote.actions.shapes import iso, note_summary  # noqa: F401
