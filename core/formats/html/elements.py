"""What HTML's elements and attributes are, as far as translating goes."""

import re
from collections.abc import Iterator

from diglot.core.base.xmlfile import Element, local_name, text_of
from diglot.core.formats.addresses import URL


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = {f"h{level}": level for level in range(1, 7)}
VOID = _names("area base basefont br col embed frame hr img input link meta param source track wbr")
BLOCKS = frozenset(HEADINGS) | _names(
    """address article aside blockquote body caption center colgroup datalist dd details dialog dir
    div dl dt fieldset figcaption figure footer form frameset head header hgroup hr html legend li
    main menu nav noframes ol optgroup option p pre search section summary table tbody td tfoot th
    thead title tr ul"""
)
UNSEEN = _names("script style link meta base iframe noembed xmp textarea")
"""The elements whose text, if they hold any, is not prose."""
EMBEDDED = _names("svg audio video object canvas picture select noscript template map switch")
"""The elements that stand in a sentence as one thing, though they may hold text of their own."""
CODE = _names("code kbd samp var tt")

_TEXT_ATTRIBUTES = ("alt", "title", "aria-label", "aria-description", "placeholder")
_OWN_TEXT_ATTRIBUTES = {
    "table": "summary",
    "th": "abbr",
    "option": "label",
    "optgroup": "label",
    "track": "label",
    "math": "alttext",
}
_DESCRIBING = re.compile(
    r"(?:(?:og|twitter):(?:image:)?|dc\.|dcterms\.)?(?:description|title|alt|keywords)",
    re.IGNORECASE,
)
_PAGE_MARKER = re.compile(r"page[-_]?(?:break|num|no\b|marker)", re.IGNORECASE)
_CODE_CLASS = re.compile(
    r"code|highlight|lang|source|listing|screen|console|literal", re.IGNORECASE
)
_CODE_SIGN = re.compile(r"[={}<>$\\|#@/]|\w\(|\w_\w|\w\.\w\w| --?\w|[a-z] FROM |\b[a-z]{2,}+[A-Z]")
_PAUSE = re.compile(r"[^\W\d_]{2}[,.;!?](?:\s|$)|[，。、]")
_ONLY_WORDS = re.compile(r"[\"'“‘]?[^\W\d_]++(?:[\s,.;!?\"'“”‘’—–-]++[^\W\d_]++)++[.!?\"'”’—]*+")
_ADDRESS = re.compile(URL)
# An icon font draws a picture for a word, and a formula is drawn letter by letter.
_NOT_WORDS = re.compile(
    r"(?<!\S)(?:material-(?:icons|symbols)\S*|katex|MathJax|math (?:inline|display))(?!\S)"
)


def semantics(element: Element) -> str:
    """Joins an element's classes, its role and its EPUB type into one string."""
    keys = ("class", "role", "epub:type", "{http://www.idpf.org/2007/ops}type")
    return " ".join(filter(None, map(element.get, keys)))


def is_translatable(element: Element, inherited: bool) -> bool:
    if element.get("translate", "no").lower() in ("", "yes"):
        return True
    return inherited and not (is_opted_out(element) or _NOT_WORDS.search(element.get("class", "")))


def is_opted_out(element: Element) -> bool:
    """Tells whether the page's author asks that the element is not translated."""
    is_marked = "notranslate" in element.get("class", "").split()
    return element.get("translate", "no" if is_marked else "yes").lower() == "no"


def is_page_marker(element: Element) -> bool:
    """Tells whether it is a mark such as `[Pg 12]`.

    Its classes also stand on ordinary paragraphs.
    """
    if not _PAGE_MARKER.search(semantics(element)):
        return False
    label = r"\W*(?:(?:p|pg|page|s|seite)\W*)?(?:\d+\w?|[ivxlc]+)?\W*"
    has_picture = any(local_name(each) in ("img", "svg") for each in element.iter())
    return not has_picture and bool(re.fullmatch(label, text_of(element)[:200], re.IGNORECASE))


def starts_empty_line(node: Element) -> bool:
    """Tells whether it is the first of two line breaks in a row."""
    following = node.getnext() if local_name(node) == "br" else None
    return following is not None and following.tag == node.tag and not (node.tail or "").strip()


def is_listing(pre: Element) -> bool:
    """Tells whether a `pre` holds code. Old books set verse and letters in one too."""
    inner = (local_name(each) for each in pre.iterdescendants())
    classes = " ".join(each.get("class", "") for each in (pre, *list(pre.iterancestors())[:1]))
    if _CODE_CLASS.search(classes) or not CODE.isdisjoint(inner):
        return True
    text = _ADDRESS.sub(" ", text_of(pre)).strip()
    if len(_CODE_SIGN.findall(text)) > len(text) // 200:
        return True
    pauses = len(_PAUSE.findall(text))
    if text[:1].islower():  # As a command does.
        return pauses < 2 or len(text.split()) < 8
    return not (_ONLY_WORDS.fullmatch(text) or (pauses and len(text) > 30))


def is_initial(element: Element) -> bool:
    """Tells whether it is a picture of a drop cap."""
    letter = element.get("alt", "").lstrip("\"'“‘«") if local_name(element) == "img" else ""
    return len(letter) == 1 and letter.isupper()


def text_attributes(element: Element) -> Iterator[str]:
    """Names the element's attributes whose values are words for the reader."""
    name, get = local_name(element), element.get
    if name == "meta":
        if _DESCRIBING.fullmatch(get("name") or get("property") or get("itemprop") or ""):
            yield "content"
    elif name not in ("link", "style"):  # Their titles name style sheets.
        if not is_initial(element):
            yield from filter(get, _TEXT_ATTRIBUTES)
        if name in _OWN_TEXT_ATTRIBUTES:
            yield _OWN_TEXT_ATTRIBUTES[name]
        if name == "input" and get("type", "").lower() in ("submit", "reset", "button"):
            yield "value"
