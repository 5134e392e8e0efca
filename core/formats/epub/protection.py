"""DRM, which is refused, and obfuscated fonts, whose key is the book's identifier."""

import hashlib
from collections.abc import Iterator
from itertools import cycle
from uuid import UUID

from diglot.core.base.errors import DiglotError
from diglot.core.base.messages import _
from diglot.core.base.xmlfile import descendants
from diglot.core.formats.trees.package import Package

_IDPF = "http://www.idpf.org/2008/embedding"
_ADOBE = "http://ns.adobe.com/pdf/enc#RC"
_LIST = "META-INF/encryption.xml"
_SCHEMES = {
    "META-INF/license.lcpl": "Readium LCP",
    "META-INF/sinf.xml": "Apple FairPlay",
    "META-INF/rights.xml": "Adobe ADEPT",
    "rights.xml": "Kobo",
}
_NEVER_LISTED = ("Apple FairPlay", "Kobo")


def refuse_drm(package: Package) -> None:
    """Refuses an encrypted book. A licence alone is no sign, since one is often left behind."""
    scheme = next((name for part, name in _SCHEMES.items() if package.find(part)), "")
    methods = {method for part, method in _encrypted(package)}
    if scheme in _NEVER_LISTED or methods - {_IDPF, _ADOBE}:
        raise DiglotError(
            _(
                "it is protected by DRM ({scheme}). Ask the seller for a copy without DRM.",
                scheme=scheme,
            )
            if scheme
            else _("it is encrypted with DRM. Ask the seller for a copy without DRM.")
        )


def rekeyed_fonts(package: Package, old: list[str], new: str) -> Iterator[tuple[str, bytes]]:
    """Yields each obfuscated font under its new key. `old` has the unique identifier first."""
    for part, method in _encrypted(package):
        if part:
            font = _obfuscated(package.read(part), method, old)
            yield part, _obfuscated(font, method, [new])


def _encrypted(package: Package) -> Iterator[tuple[str | None, str]]:
    """Yields each encrypted part with its method."""
    if not package.find(_LIST):
        return
    for data in descendants(package.parse(_LIST), "EncryptedData"):
        method, reference = data.find("{*}EncryptionMethod"), data.find(".//{*}CipherReference")
        part = None if reference is None else package.locate(reference.get("URI", ""))
        yield part, "" if method is None else method.get("Algorithm", "")


def _obfuscated(font: bytes, method: str, identifiers: list[str]) -> bytes:
    """Obfuscates a font, or restores one that is obfuscated: the two are the same step."""
    if method == _IDPF:
        key, length = hashlib.sha1("".join(identifiers[0].split()).encode()).digest(), 1040
    else:
        key, length = next(filter(None, map(_uuid, identifiers)), b"\0"), 1024
    return bytes(byte ^ mask for byte, mask in zip(font[:length], cycle(key))) + font[length:]


def _uuid(identifier: str) -> bytes:
    try:
        return UUID(identifier.strip()).bytes
    except ValueError:
        return b""
