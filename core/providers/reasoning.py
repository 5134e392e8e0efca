"""Takes out the reasoning that some models put at the head of their text."""

import re

_TAGS = {
    f"<{name}>": f"</{name}>" for name in ("think", "thinking", "thought", "reasoning", "mm:think")
}
_LONE_CLOSER = "</think>"
_RECORD = re.compile(r"^[ \t]*(?:\d+(?: [\w= ]*)?|[a-z]+)[|｜]", re.MULTILINE)
_LONGEST_PREAMBLE = 200


class ReasoningFilter:
    """Takes out a leading block of reasoning. Further on, such a tag is part of the answer.

    Where the prompt's template opens the block, only its end is seen. So text that does not get to
    a record soon is held back until that end, or the answer's.
    """

    def __init__(self, prompt: str = "", *, thinks_untagged: bool = False) -> None:
        self.thinks_untagged = thinks_untagged
        self._may_close = _LONE_CLOSER not in prompt
        self.held = ""
        """Text that may yet turn out to be reasoning."""
        self._closer = ""
        self._answering = False

    def feed(self, text: str) -> str:
        """Returns the part of the text so far that is surely answer."""
        text, self.held = self.held + text, ""
        if self._answering:
            return self._watch(text)
        while True:
            if self._closer:
                _, closed, rest = text.partition(self._closer)
                if not closed:
                    self.held = text[-len(self._closer) :]
                    return ""
                text, self._closer, self._may_close = rest, "", False
            text = text.lstrip()
            if opener := next(filter(text.startswith, _TAGS), None):
                self._closer = _TAGS[opener]
            elif self._may_close and _LONE_CLOSER in text:
                self._closer, self.thinks_untagged = _LONE_CLOSER, True
            elif self._is_unsure(text):
                self.held = text
                return ""
            else:
                self._answering = True
                return self._watch(text)

    def end(self, *, complete: bool) -> str:
        """Returns what was held back, unless it is reasoning that never ended."""
        thinking = self._closer or (self.thinks_untagged and not complete)
        return "" if thinking else self.held

    def _is_unsure(self, text: str) -> bool:
        if any(tag.startswith(text) for tag in _TAGS):
            return True
        begun = not self.thinks_untagged and _RECORD.search(text, 0, _LONGEST_PREAMBLE)
        return self._may_close and not begun

    def _watch(self, text: str) -> str:
        """Notices a late closing tag. The lines after it double those before, casting doubt."""
        if not self._may_close:
            return text
        if _LONE_CLOSER in text:
            self.thinks_untagged, self._may_close = True, False
            return text.replace(_LONE_CLOSER, "\n", 1)
        before, bracket, after = text.rpartition("<")
        if bracket and _LONE_CLOSER.startswith(bracket + after):
            text, self.held = before, bracket + after
        return text
