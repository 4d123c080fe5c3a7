"""Claude Code's auto memory, which `hosts/auto_memory.py` finds."""

from leafnote.hosts.auto_memory import (
    auto_memory_files,
    auto_memory_folder,
    auto_memory_is_on,
    auto_memory_may_be_shared,
)

__all__ = ["auto_memory_files", "auto_memory_folder", "auto_memory_is_on", "auto_memory_may_be_shared"]
