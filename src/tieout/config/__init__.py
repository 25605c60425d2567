"""A desk's YAML and tools, read and validated."""

from tieout.config.desk import DeskConfig, copy_desk, find_desk
from tieout.config.functions import Tool
from tieout.config.schema import AgentSpec, TaskSpec

__all__ = ["AgentSpec", "DeskConfig", "TaskSpec", "Tool", "copy_desk", "find_desk"]
