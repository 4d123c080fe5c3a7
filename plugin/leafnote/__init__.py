"""Memory for coding agents. The public API is what `__all__` names; every submodule is private."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from leafnote.api import LeafnoteError, Memory, Note, Routing

__all__ = ["LeafnoteError", "Memory", "Note", "Routing"]


def __getattr__(name: str) -> object:
    """Every hook imports this package, so the API is loaded only when it is asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from leafnote import api

    return getattr(api, name)
