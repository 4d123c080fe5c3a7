"""Decide what is lasting feedback, and draft its note."""
