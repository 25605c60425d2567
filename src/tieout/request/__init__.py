"""Code's reading of a request: the card that a model then improves on."""

from tieout.request.reading import checked, figures_question, read_request
from tieout.request.statements import as_defined
from tieout.request.subjects import resolve

__all__ = ["as_defined", "checked", "figures_question", "read_request", "resolve"]
