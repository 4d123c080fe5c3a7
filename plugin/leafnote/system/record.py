"""A data class for the warm path, where importing `dataclasses` or `typing` would cost a third of a hook's time."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import dataclass_transform
else:

    def dataclass_transform():
        return lambda cls: cls


@dataclass_transform()
class Record:
    """A subclass lists its fields as a data class does. A default is shared, so it must be immutable."""

    def __init_subclass__(cls) -> None:
        cls._fields = {name: vars(cls).get(name) for name in cls.__annotations__}  # type: ignore[attr-defined]

    def __init__(self, *values: object, **named: object) -> None:
        fields: dict[str, object] = self._fields  # type: ignore[attr-defined]
        self.__dict__ = own = fields.copy()
        own.update(zip(fields, values), **named)  # noqa: B905
