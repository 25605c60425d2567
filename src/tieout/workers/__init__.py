"""Runs on many machines, through Temporal."""

from importlib.util import find_spec

from tieout.errors import UsageError

if not find_spec("temporalio"):
    raise UsageError("Temporal needs the `workers` extra. In the clone: pip install '.[workers]'")
