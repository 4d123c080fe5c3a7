"""The one kind of error that a user is told about."""

from __future__ import annotations


class Problem(Exception):
    """Something wrong with the user's data. `key` names its text in `templates/<lang>/problems.yaml`."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key, values)
        self.key = key
        self.values = values

    def about(self, file: str) -> Problem:
        """The same problem, with the file in which it was found."""
        return Problem(self.key, **{**self.values, "file": file})
