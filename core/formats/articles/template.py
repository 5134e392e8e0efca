"""Fills an article's template, which a user may have replaced."""

import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.files import blame, read_text
from diglot.core.base.home import config_folder
from diglot.core.base.messages import _
from diglot.core.formats.markdown.front_matter import quote
from diglot.core.formats.markdown.syntax import escape

DEFAULT_TEMPLATE = "article.md.j2"

_BUILT_IN = Path(__file__).parents[2] / "config" / "profiles"


def fill_template(name: str, variables: dict[str, object]) -> str:
    import jinja2

    own = config_folder() / "profiles" / name
    path = _BUILT_IN / name if not own.exists() and (_BUILT_IN / name).exists() else own
    source = read_text(path)
    with blame(path):
        try:
            render, used = _compiled(source)
            filled = render(variables)
        except jinja2.TemplateSyntaxError as error:
            problem = _("{cause} Correct the template.", cause=error.message)
            raise MalformedError(error.lineno, problem) from None
        except Exception as error:  # A template is a program, and can fail in any way.
            frames = traceback.extract_tb(error.__traceback__)
            line = next((f.lineno for f in reversed(frames) if f.filename == "<template>"), None)
            problem = _("{cause} Correct the template.", cause=f"{error}.")
            raise MalformedError(line or 1, problem) from None
        if "body" not in used:
            raise DiglotError(
                _("the template leaves out the article. Put {body} in it.", body="{{ body }}")
            )
    return filled.strip("\n") + "\n"


@lru_cache(maxsize=4)
def _compiled(source: str) -> tuple[Callable[[dict[str, object]], str], set[str]]:
    """Returns the function that fills the template, and the variables that it uses."""
    from jinja2 import StrictUndefined
    from jinja2.meta import find_undeclared_variables
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    environment.filters |= {"quote": quote, "cell": _cell}
    used = find_undeclared_variables(environment.parse(source))
    return environment.from_string(source).render, used


def _cell(text: str) -> str:
    return escape(" ".join(text.split())).replace("|", r"\|")
