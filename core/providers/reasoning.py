"""Takes out the reasoning that some models put at the head of their text."""

_TAGS = {f"<{name}>": f"</{name}>" for name in ("think", "thinking", "reasoning", "mm:think")}


class ReasoningFilter:
    """Only a leading block is reasoning. Further on, such a tag is the answer's own business."""

    def __init__(self) -> None:
        self._held = ""
        self._closer = ""
        self._answering = False

    def feed(self, text: str) -> str:
        """The part of the text so far that is surely answer."""
        if self._answering:
            return text
        text, self._held = self._held + text, ""
        while True:
            if self._closer:
                _, closed, rest = text.partition(self._closer)
                if not closed:
                    self._held = text[-len(self._closer) :]
                    return ""
                text, self._closer = rest, ""
            text = text.lstrip()
            if opener := next(filter(text.startswith, _TAGS), None):
                self._closer = _TAGS[opener]
            elif any(tag.startswith(text) for tag in _TAGS):
                self._held = text
                return ""
            else:
                self._answering = True
                return text
