"""Reads a TTML document's cues, and notes where each element stands in its text."""

import math
import re
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from lxml import etree

from diglot.core.base.errors import DiglotError, MalformedError
from diglot.core.base.limits import refuse_past_segments
from diglot.core.base.messages import N_, _
from diglot.core.base.xmlfile import (
    Element,
    attribute,
    child,
    descendants,
    local_name,
    parse_xml,
)
from diglot.core.formats.subtitles.cues import Cue, Oddity
from diglot.core.formats.subtitles.ttml_styles import TtmlStyles, id_of
from diglot.core.formats.subtitles.ttml_text import TimedWords, TtmlMarkup, text_of
from diglot.core.formats.subtitles.ttml_time import (
    Interval,
    TtmlClock,
    intervals_in,
    is_timed,
    milliseconds,
)
from diglot.core.formats.trees.package import declaring_utf_8
from diglot.core.formats.unsupported import why_unsupported

_QUOTED = r""""[^"]*+"|'[^']*+'"""
_TOKEN = re.compile(
    rf"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<!(?:[^\[>\"']++|{_QUOTED})*+[\[>]"
    rf"|(?P<tag><(?:[^>\"']++|{_QUOTED})*+>)",
    re.DOTALL,
)
_ALWAYS = Interval(Fraction(0), math.inf)
_LAST_CUE_LASTS = 5000
_LONGEST_WORD_TIMED = 1
"""Seconds. Spans that are shown for less, on average, time a line's words and are no cues."""


class ElementOffsets(NamedTuple):
    """The offsets of an element's start tag, its content and its end."""

    start: int
    inner: int
    inner_end: int
    end: int


class TtmlCue(Cue, frozen=True):
    """A cue whose `body` is a segment's text, and not XML."""

    paragraph: int = 0
    """The index of the paragraph that it stands in, or is modelled on."""
    is_raised: bool = False


class TtmlParagraph(NamedTuple):
    element: Element
    interval: Interval
    shown: list[Interval]
    """When each of its cues is shown. It has several if its spans take turns."""
    cues: list[TtmlCue]

    @property
    def has_timed_spans(self) -> bool:
        is_sequence = self.element.get("timeContainer") == "seq"
        return is_sequence or any(map(is_timed, descendants(self.element, "span")))


class TtmlFile:
    def __init__(self, text: str) -> None:
        self.text = declaring_utf_8(text.lstrip())
        self.root = parse_xml(self.text.encode(errors="replace"))
        body = child(self.root, "body") if local_name(self.root) == "tt" else None
        elements = [] if body is None else body.xpath(".//*[local-name() = 'p']")
        refuse_past_segments(len(elements))
        self.clock, self.styles = TtmlClock(self.root), TtmlStyles(self.root)
        self.markup = TtmlMarkup(self.root, self.styles)
        self.oddities: list[Oddity] = []
        self.intervals = {} if body is None else intervals_in(body, self.clock)
        self.containers = [each for each in self.intervals if local_name(each) in ("body", "div")]
        self.timed_regions = list(filter(is_timed, self.styles.regions.values()))
        for region in self.timed_regions:
            self.intervals |= intervals_in(region, self.clock)
        elements = [each for each in elements if each in self.intervals and _is_outermost(each)]
        if not elements:
            raise self._without_cues()
        self.places = _places(self.text, self.root)
        self._speakers = {id_of(each): _name_of(each) for each in descendants(self.root, "agent")}
        self.paragraphs = self._paragraphs(elements)
        self.cues = [cue for paragraph in self.paragraphs for cue in paragraph.cues]

    def speaker_of(self, paragraph: Element) -> str:
        for element in (paragraph, *descendants(paragraph, "span"), *paragraph.iterancestors()):
            if ids := attribute(element, "agent").split():
                return ", ".join(self._speakers.get(id) or id for id in ids)
        return ""

    def _paragraphs(self, elements: Sequence[Element]) -> list[TtmlParagraph]:
        paragraphs, turns = [], []
        for element in elements:
            outer = (self.intervals[each] for each in element.iterancestors("{*}div", "{*}body"))
            interval = reduce(Interval.within, outer, self.intervals[element]).within(_ALWAYS)
            if (region := self.styles.region_of(element)) in self.timed_regions:
                interval = interval.within(self.intervals[region])
            words = list(
                self.markup.words_in(element, self.intervals, TimedWords("", (), interval))
            )
            turns.append(_turns(words, interval))
            paragraphs.append(
                TtmlParagraph(element, interval, [shown for shown, _ in turns[-1]], [])
            )
        starts = sorted(milliseconds(shown.begin) for each in turns for shown, _words in each)
        for index, paragraph in enumerate(paragraphs):
            line = paragraph.element.sourceline or 1
            for shown, words in turns[index]:
                start, text = milliseconds(shown.begin), text_of(words)
                if shown.end < math.inf:
                    end = milliseconds(shown.end)
                else:
                    later = bisect_right(starts, start)
                    end = starts[later] if later < len(starts) else start + _LAST_CUE_LASTS
                    self.oddities.append(Oddity(line, N_("a cue has no end time")))
                if text and start == end:
                    self.oddities.append(
                        Oddity(line, N_("a cue is never shown, because of its times"))
                    )
                paragraph.cues.append(TtmlCue(start, end, text, line, paragraph=index))
        return paragraphs

    def _without_cues(self) -> DiglotError:
        if any(map(_has_picture, self.containers)):
            return DiglotError(why_unsupported(".sup", ()))
        problem = _("no cues found. Is this a subtitle file, with the right extension?")
        return MalformedError(1, problem)


def _has_picture(container: Element) -> bool:
    return bool(attribute(container, "backgroundImage")) or child(container, "image") is not None


def _is_outermost(paragraph: Element) -> bool:
    return next(paragraph.iterancestors("{*}p", "{*}span"), None) is None


def _turns(stretches: list[TimedWords], whole: Interval) -> list[tuple[Interval, list[TimedWords]]]:
    """Parts a paragraph's words where all that went before has left the screen."""
    turns: list[tuple[Interval, list[TimedWords]]] = []
    waiting: list[TimedWords] = []
    for words in stretches:
        waiting.append(words)
        if not words.text.strip() or words.interval.is_empty:
            continue
        shown = words.interval
        if turns and shown.begin < turns[-1][0].end:
            before, earlier = turns.pop()
            shown = Interval(min(before.begin, shown.begin), max(before.end, shown.end))
            earlier += waiting
            waiting = earlier
        turns.append((shown, waiting))
        waiting = []
    if not turns:
        return [(whole, stretches)]
    turns[-1][1].extend(waiting)
    if sum(shown.end - shown.begin for shown, _words in turns) < _LONGEST_WORD_TIMED * len(turns):
        first, last = min(each.begin for each, _ in turns), max(each.end for each, _ in turns)
        return [(Interval(first, last), stretches)]
    return turns


def _name_of(agent: Element) -> str:
    name = child(agent, "name")
    return "" if name is None else " ".join((name.text or "").split())


def _places(text: str, root: Element) -> dict[Element, ElementOffsets]:
    """Finds each element in the text, whose start tags come in the order of the tree."""
    places = {}
    elements = root.iter(etree.Element)
    unclosed: list[tuple[Element, re.Match[str]]] = []
    for token in _TOKEN.finditer(text):
        if not (tag := token["tag"]):
            continue
        if tag.startswith("</"):
            element, opening = unclosed.pop()
            places[element] = ElementOffsets(*opening.span(), *token.span())
        elif tag.endswith("/>"):
            places[next(elements)] = ElementOffsets(token.start(), *[token.end()] * 3)
        else:
            unclosed.append((next(elements), token))
    return places
