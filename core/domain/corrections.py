"""What a client or a second reviser wants changed, and the person's verdict on it."""

import re

from diglot.core.base.messages import Message, message
from diglot.core.base.value import Value
from diglot.core.domain.check_names import CheckName
from diglot.core.domain.document import Finding, Severity, Translation

CORRECTION = "correction"
"""The check under which a pending one blocks, and the cause of the revision that accepts it."""
REFERENCE = r"diglot-[0-9a-f]{16}"
"""Stands in a table or an XLIFF that went out, and names what is stored of it."""


def reference_in(text: str) -> str:
    found = re.search(REFERENCE, text)
    return found[0] if found else ""


class Correction(Value, frozen=True):
    source: str
    sent: Translation
    """The line as it went out."""
    wanted: Translation
    author: str
    comment: str = ""
    reference: str = ""
    """Of the file that went out. A client may ask again in a later one."""
    accepted: bool | None = None
    """None while it is pending."""

    def has_line_changed(self, present: Translation) -> bool:
        """Tells whether the line has been changed since it went out."""
        return present.shown != self.sent.shown

    def as_finding(self, segment: int, present: Translation) -> Finding:
        return Finding(
            segment, CheckName.CORRECTION, Severity.HARD, self._wording(present), fix=self.wanted
        )

    def _wording(self, present: Translation) -> Message:
        wanted = self.wanted.shown or message("(left out)")
        if not self.has_line_changed(present):
            return message("{author} corrects it to: {wanted}", author=self.author, wanted=wanted)
        return message(
            "It was sent as “{sent}”, and is now “{present}”. {author} corrects it to: {wanted}",
            sent=self.sent.shown,
            present=present.shown,
            author=self.author,
            wanted=wanted,
        )
