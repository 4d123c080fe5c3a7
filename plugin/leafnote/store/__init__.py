"""Read, validate and write the Markdown files, which are the truth."""
