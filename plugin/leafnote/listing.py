from leafnote.disk import scan  # noqa: F401
