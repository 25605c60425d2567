"""The page's templates. Its style and its one script are inline, so it fetches nothing."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

_SCRIPT = (Path(__file__).parent / "templates" / "page.js").read_text("utf-8")
# Even if some text were not escaped, a browser would run no script but that one.
POLICY = (
    f"default-src 'none'; script-src 'sha256-{b64encode(sha256(_SCRIPT.encode()).digest()).decode()}'; "
    "style-src 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'; "
    "frame-ancestors 'none'"
)

_templates = Environment(
    loader=ChoiceLoader([PackageLoader("tieout.server"), PackageLoader("tieout.report")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, status: int = 200, headers: dict[str, str] | None = None, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(script=Markup(_SCRIPT), **values), status, headers)
