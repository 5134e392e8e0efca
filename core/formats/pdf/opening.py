"""Opens a PDF's bytes, with a password if it needs one."""

import io
import math
import os
import re
from collections import Counter

import pikepdf

from diglot.core.base.errors import DiglotError, PasswordError
from diglot.core.base.limits import MAX_PAGES
from diglot.core.base.messages import _

_DRAWS = re.compile(r"(/[^\s/]+)\s+Do\b")
_DEEPEST_FORM = 30
_MOST_FORMS = 1_000_000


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


def refuse_endless_forms(pdf: pikepdf.Pdf) -> None:
    """Raises DiglotError if a page's forms draw each other without end, which would hang PDFium."""
    counts: dict[tuple[int, int], float] = {}

    def count(form: pikepdf.Object, outer: pikepdf.Object, depth: int) -> float:
        if not isinstance(form, pikepdf.Stream) or form.get("/Subtype") != "/Form":
            return 0
        if form.objgen not in counts:
            counts[form.objgen] = math.inf  # This stands if the form comes back to itself.
            if depth < _DEEPEST_FORM:
                own = _forms_of(form) or outer
                names = Counter(_DRAWS.findall(form.read_bytes().decode("latin-1")))
                drawn = ((own[name], times) for name, times in names.items() if name in own)
                counts[form.objgen] = 1 + sum(n * count(f, own, depth + 1) for f, n in drawn)
        return counts[form.objgen]

    try:
        for forms in filter(None, (_forms_of(page.obj) for page in pdf.pages)):
            if any(count(form, forms, 0) > _MOST_FORMS for _name, form in forms.items()):
                raise damaged()
    except pikepdf.PdfError:
        raise damaged() from None


def _forms_of(owner: pikepdf.Object) -> pikepdf.Object | None:
    resources = owner.get("/Resources")
    forms = resources.get("/XObject") if isinstance(resources, pikepdf.Dictionary) else None
    return forms if isinstance(forms, pikepdf.Dictionary) else None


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
