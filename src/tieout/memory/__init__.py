"""What a user has said and asked before. It shapes a request, and is never evidence."""

from tieout.memory.memories import Memories, Memory
from tieout.memory.recall import Recall, recall

__all__ = ["Memories", "Memory", "Recall", "recall"]
