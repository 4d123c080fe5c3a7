"""The fixed names that every part shares."""

TYPES = ("user", "feedback", "project", "reference")
ARCHIVE = "_archive"

PRIVATE, TEAM, PERSONAL, RULES = "private", "team", "personal", "rules"
NOTE_LAYERS = (PRIVATE, TEAM, PERSONAL)  # Where a name or a setting is in several, the first counts.
