"""Opens a PDF's bytes, with a password if it needs one."""

import io
import os

import pikepdf

from diglot.core.base.errors import DiglotError, PasswordError
from diglot.core.base.limits import MAX_PAGES
from diglot.core.base.messages import _


def open_pdf(data: bytes) -> pikepdf.Pdf:
    """Raises DiglotError if the file is damaged or too long, or if it needs another password."""
    password = ""
    try:
        try:
            pdf = pikepdf.open(io.BytesIO(data))
        except pikepdf.PasswordError:
            password = os.environ.get(PasswordError.VARIABLE, "")
            pdf = pikepdf.open(io.BytesIO(data), password=password)
        count = len(pdf.pages)
    except pikepdf.PasswordError:
        problem = (
            _("the password in {variable} does not open it.", variable=PasswordError.VARIABLE)
            if password
            else _("it needs a password. Put it in {variable}.", variable=PasswordError.VARIABLE)
        )
        raise PasswordError(problem) from None
    except pikepdf.PdfError:
        raise damaged() from None
    if count > MAX_PAGES:
        raise DiglotError(
            _("more than the limit of {limit:,} pages. Split the file.", limit=MAX_PAGES)
        )
    return pdf


def saved(pdf: pikepdf.Pdf, *, protected: bool = False) -> bytes:
    """Gives a PDF's bytes. With `protected`, a file that had a password keeps it."""
    is_encrypted = protected and pdf.is_encrypted
    pdf.save(
        data := io.BytesIO(),
        encryption=is_encrypted,
        deterministic_id=not is_encrypted,
        fix_metadata_version=False,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
    )
    return data.getvalue()


def damaged() -> DiglotError:
    return DiglotError(_("not a PDF, or a damaged one. Open it in a PDF reader, and save a copy."))
