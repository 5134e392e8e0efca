"""Keeps the data of inline pictures, which may be megabytes, away from all that reads words."""

import re
from hashlib import sha256

_DATA = re.compile(r";base64,([A-Za-z0-9+/=%]{200,}+)")
_ABRIDGED = re.compile(r";base64,\.\.\.[0-9a-f]{12}")


class InlinePictures:
    def __init__(self, text: str) -> None:
        self._data: dict[str, str] = {}
        self.abridged = _DATA.sub(self._keep, text)
        """The text with a short name in place of each picture's data."""

    def restored(self, text: str) -> str:
        return _ABRIDGED.sub(lambda name: self._data.get(name[0], name[0]), text)

    def _keep(self, data: re.Match[str]) -> str:
        name = f";base64,...{sha256(data[1].encode()).hexdigest()[:12]}"
        self._data[name] = data[0]
        return name


def abridge(text: str) -> str:
    return InlinePictures(text).abridged
