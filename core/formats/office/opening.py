"""Opens the package of a Word, PowerPoint or Excel file."""

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.formats.office.relationships import relationships
from diglot.core.formats.trees.package import Package
from diglot.core.formats.unsupported import why_unsupported

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def open_office(data: bytes, usual_part: str, old_suffix: str) -> tuple[Package, str]:
    """Gives the package and the name of its main part. `old_suffix` is that of the older format."""
    if data.startswith(_COMPOUND_FILE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise DiglotError(_("it is encrypted with a password. Save a copy without one."))
        raise DiglotError(why_unsupported(old_suffix, ()))
    package = Package(data)
    mains = (each.target for each in relationships(package, "") if each.kind == "officeDocument")
    return package, next(filter(None, mains), usual_part)
