"""Keeps what a page's forms send, while their labels are translated."""

import re

from diglot.core.base.xmlfile import Element, descendants, local_name, text_of

_SENDS = "data-diglot-value"
"""Marks a `button` that was an `input`. It is read as one again, so that both files are alike."""
_SPACE = re.compile(r"[ \t\r\n\f]+")


class Forms:
    """Notes the values that are also labels. Build it before the page is translated."""

    def __init__(self, root: Element) -> None:
        self._root = root
        for button in list(descendants(root, "button")):
            if button.get(_SENDS) is not None:
                _replace(button, "input").set("value", text_of(button))
        options = (each for each in descendants(root, "option") if each.get("value") is None)
        self._options = {option: _sent_by(option) for option in options}
        self._buttons = {
            each: each.get(_SENDS, each.get("value", ""))
            for each in descendants(root, "input")
            if each.get("type", "").lower() == "submit" and each.get("name")
        }

    def keep_values(self) -> None:
        """Gives each control whose label has changed the value that it sent before."""
        for option, value in self._options.items():
            if _sent_by(option) != value:
                option.set("value", value)
        for control, value in self._buttons.items():
            if (label := control.get("value", "")) != value:
                # An `input` shows what it sends. Only a `button` can keep the two apart.
                button = _replace(control, "button")
                button.text = label
                button.set("value", value)
                button.set(_SENDS, value)

    def keep_encoding(self, encoding: str) -> None:
        """Has forms send in the page's old encoding, which their servers expect."""
        if encoding.lower().startswith("utf"):
            return
        for form in descendants(self._root, "form"):
            form.set("accept-charset", form.get("accept-charset", encoding))


def _sent_by(option: Element) -> str:
    return _SPACE.sub(" ", text_of(option)).strip(" ")


def _replace(old: Element, name: str) -> Element:
    new = old.makeelement(str(old.tag).removesuffix(local_name(old)) + name, dict(old.items()))
    new.tail = old.tail
    if (parent := old.getparent()) is not None:
        parent.replace(old, new)
    return new
