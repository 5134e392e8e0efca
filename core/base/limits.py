"""Input past these sizes is refused. docs/formats.md lists them for users."""

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_PACKAGE_BYTES = 200 * 1024 * 1024
MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_PART_BYTES = 64 * 1024 * 1024
MAX_PARTS = 20_000
MAX_DEPTH = 256
"""Of elements. It is libxml2's own limit."""
MAX_SEGMENTS = 250_000
MAX_PAGES = 2_000
MAX_LINES = 1_000_000
MAX_SIGNS = 10_000
MAX_FRONT_MATTER = 250_000
MAX_NESTING = 50
MAX_TERMS = 100_000


def refuse_past_segments(count: int) -> None:
    """Refuses too many segments. Readers call it as they go, so that they stop early."""
    if count > MAX_SEGMENTS:
        raise DiglotError(
            _("more than the limit of {limit} segments. Split the file.", limit=f"{MAX_SEGMENTS:,}")
        )


def refuse_past_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise DiglotError(
            _("its elements are nested deeper than the limit of {limit}.", limit=MAX_DEPTH)
        )
