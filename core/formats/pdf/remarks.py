"""Words the findings on what a PDF's pages hold that cannot be translated."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import N_, message
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Segment, Severity
from diglot.core.formats.pdf.model import PageLayout, Unread

_BLOCKING = {
    Unread.SCAN: N_(
        "Pages with pictures and no text, as in a scan: {pages}. To add the text, run "
        "`ocrmypdf --redo-ocr IN.pdf OUT.pdf`, and translate the new file."
    ),
    Unread.FONT: N_(
        "Pages whose fonts give no usable text: {pages}. To read them from their pictures, run "
        "`ocrmypdf --force-ocr IN.pdf OUT.pdf`, and translate the new file."
    ),
    Unread.RIGHT_TO_LEFT: N_(
        "Pages with right-to-left text, which diglot cannot read from a PDF: {pages}. Translate "
        "the file that the PDF was made from."
    ),
    Unread.VERTICAL: N_(
        "Pages with vertical text, which diglot cannot read from a PDF: {pages}. Translate the "
        "file that the PDF was made from."
    ),
}
_NOTES = {
    Unread.SLANTED: N_("Pages with slanted text, which stays as it is: {pages}."),
    Unread.CODE: N_(
        "Pages with lines in a typewriter font, which are treated as code and stay as they are: "
        "{pages}."
    ),
    Unread.HIDDEN: N_("Pages with hidden text, which is not sent and stays as it is: {pages}."),
    Unread.ANNOTATIONS: N_("Pages with comments or form fields, which stay as they are: {pages}."),
}


def remarks_on(pages: Sequence[PageLayout], segments: Sequence[Segment]) -> Iterator[Finding]:
    """Gives one finding for each reason, on the segment that is nearest to its first page.

    Raises DiglotError if such a reason leaves nothing to translate.
    """
    for reason, wording in (_BLOCKING | _NOTES).items():
        numbers = [page.number for page in pages if reason in page.unread]
        if not numbers:
            continue
        said = message(wording, pages=_ranges(numbers))
        if segments:
            nearest = bisect_left(segments, numbers[0], key=lambda segment: segment.page)
            severity = Severity.APPEALABLE if reason in _BLOCKING else Severity.NOTE
            yield Finding(
                min(nearest + 1, len(segments)), CheckName.SOURCE, severity, said, reason.value
            )
        elif reason in _BLOCKING:
            raise DiglotError(said)


def _ranges(numbers: Sequence[int]) -> str:
    """Writes 1, 2, 3 and 7 as `1-3, 7`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = [[number for _position, number in group] for _offset, group in groups]
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
