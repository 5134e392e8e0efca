"""Finds where the markup stands in a line of Markdown.

markdown-it knows what is markup but not where it is, so its rules are wrapped to say so.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from msgspec.structs import replace

from diglot.core.base.errors import MalformedError
from diglot.core.base.limits import MAX_SIGNS
from diglot.core.base.messages import _
from diglot.core.formats.addresses import EMAIL, URL
from diglot.core.formats.markdown.attributes import without_values
from diglot.core.formats.markdown.pictures import abridge
from diglot.core.text.markup import Role, Span

References = Mapping[str, Any]
"""A document's link definitions, as markdown-it holds them."""
Rule = Callable[[StateInline, bool], bool]


def _nested_braces(depth: int) -> str:
    return rf"\{{(?:[^{{}}]++|{_nested_braces(depth - 1)})*+\}}" if depth else r"\{[^{}]*+\}"


EXPRESSION = _nested_braces(6)
JSX_TAG = rf"""</?(?:[A-Za-z][\w.:-]*+(?:[^<>"'{{]++|"[^"]*+"|'[^']*+'|{EXPRESSION})*+)?>"""
TEMPLATE_TAG = (
    r"\{\{[^{}]*+\}\}|\{%[^{}]*?%\}|\{ ?(?:[:.#]|[\w-]+=)[^{}\n]*+\}"
    # DocFX's pictures and includes.
    r"|:::(?:image|no-loc|code|video) [^\n]{1,1000}?:::"
    r"|\[!(?i:include|code-\w++) ?\[[^\[\]\n]*+\]\([^()\n]*+\)\]"
)
ATTRIBUTES = r"""(?:[^<>"']++|"[^"]*+"|'[^']*+')*+"""
NOT_TO_TRANSLATE = r"""\s(?:translate=["']?no\b|class(?:Name)?=["'][^"']*\bnotranslate\b)"""
# Hugo's and Jekyll's tags around code. Docsy's tabs hold code unless they say that it is text.
TEMPLATE_CODE = (
    r"\{\{[<%] *(?=(?:highlight|[\w-]*code[\w-]*|mermaid|katex|math|latex|chart|diagram|plantuml"
    r"|graphviz|goat|terminal|console|shell|command|prism|comment)\s|text +\w+ "
    r"""|tabpane\b(?![^{}]*text=)|(?!tabpane)[\w-]+\s[^{}]*?\b(?:code)?lang(?:uage)?=(?!"?[a-z]{2}-)"""
    r"(?![^{}]*text=))(?P<shortcode>[\w-]++)[^{}]*+(?<!/[>%])\}\}"
    r"(?s:(?!\{\{[<%] *(?P=shortcode)\s).){0,20000}?\{\{[<%] */ *(?P=shortcode) *[>%]\}\}"
    r"|\{%-? *(?P<liquid>highlight|comment|codeblock|mermaid|katex)\b"
    r"(?s:(?!\{%-? *(?P=liquid)).){1,20000}?end(?P=liquid) *-?%\}"
)
LOCAL_LINK = re.compile(
    r"""(?P<opening>\]\( *+<?(?:\{\{ *site\.\w++ *\}\})*+|\]: *+<?|\b(?:href|src|to|link)=["']?"""
    r"""|\{\{[<%] *(?:rel)?ref +"|\{% *link +)"""
    r"""(?!//)(?P<address>[^\s()<>{}"'#:]*+)"""
    r"""(?:(?P<mark>(?: *%\})?#)(?P<fragment>[^\s()<>"']++)|(?<=\w)(?![:#]))"""
    r"|\[\[(?P<page>[^\[\]|#\n]*+)#(?P<heading>[^\[\]|#^\\\n]++)"
)
"""The target of a link to a place on the same page, or to a file of the same site."""

_MATHS = (
    r"\$\$[^$]++\$\$|\$(?![\s$])(?:\\.|[^$`\\])++(?<!\s)\$(?!\d)"
    r"|\\\\?\((?:[^\\]++|\\(?![()]))*+\\\)"
    # `\[laughs\]` is only an escaped bracket.
    r"|\\\\?\[(?=[^\]]{0,200}?(?:[=^_]|\\[A-Za-z]))(?:[^\\]++|\\(?![\[\]]))*+\\\]"
)
_VERBATIM = (
    rf"{_MATHS}|{URL}|{EMAIL}|{TEMPLATE_CODE}|{TEMPLATE_TAG}"
    rf"|<(?P<kept>\w++)(?=[^<>]*?{NOT_TO_TRANSLATE})[^<>]*+>.{{0,4000}}?</(?P=kept)>"
    r"|(?<![\d%])%%.{0,4000}?%%"
    # The name that an abbreviation's definition explains, a role in MyST, and keys in MkDocs.
    r"|(?<![^\n])\*\[[^\[\]\n]++\]:|\{[\w:-]++\}(?:`[^`]++`|(?=`))"
    r"|(?<![A-Za-z0-9+])\+\+[a-z0-9-]++(?:\+[a-z0-9-]++)*+\+\+"
    r"|<(?P<tag>code|kbd|samp|tt|var|math|svg)\b[^<>]*+>.{0,4000}?</(?P=tag)>"
    # A wiki link, a footnote's mark, and a citation in Pandoc.
    r"|(?:!?\[\[[^\[\]\n]++\]\]|\[-?@\w[^\[\]\n]*+\])(?![(\[])|\[\^[^\s\[\]]++\]"
    r"|(?<![A-Za-z0-9]):[a-z][a-z0-9_+-]++:"
)
# A wiki link with an alias, a cross-reference of MyST with words of its own, and `:badge[New]`.
_TITLED_LINK = re.compile(
    r"\[\[[^\[\]|\n]++\|([^\[\]\n]++)\]\]"
    r"|\{(?:ref|doc|term|download)\}`([^`<>]+?) ?<[^`<>]++>`"
    r"|(?<![A-Za-z0-9]):[a-z][a-z-]++\[([^\[\]\n]++)\](?![(\[])"
)
# CommonMark takes no spaces in an address, but templates and other dialects do.
_LOOSE_ADDRESS = re.compile(
    r"\((?=[^()\n]*?(?:\{[{%]|/|\.[a-z]))(?:[^()\n]|\([^()\n]*+\)){1,500}+\)"
)
_SIGN = r"[!$%*:<\[\\\]_`{~]"
# So many of one sign are a drawing, and each would be tried as the start of something.
_RULED_LINE = re.compile(rf"({_SIGN})\1{{100,}}+")
_OPENER = re.compile(rf"{_RULED_LINE.pattern}|[$*<\[\\_`{{~]")
_NEXT_SIGN = re.compile(rf"{_SIGN}|https?://|www\.|\+\+")
_NEXT_SIGN_OR_EMAIL = re.compile(rf"{EMAIL}|{_NEXT_SIGN.pattern}")
_MAYBE_MARKUP = re.compile(r"[$*<\[\\_`{~@]|%%|\+\+|:[/a-z]|www\.")
_TAG = re.compile(r"<(/?)([A-Za-z][\w.:-]*+)[^\0]*(?<!/)>")
_EMPHASIS_TAGS = {"b": "strong", "strong": "strong", "i": "em", "em": "em", "s": "s", "del": "s"}


def find_spans(text: str, references: References, *, mdx: bool) -> list[Span]:
    if not _MAYBE_MARKUP.search(text):
        return []
    parser = _parser(mdx)
    env = {"references": references, "stop": _NEXT_SIGN_OR_EMAIL if "@" in text else _NEXT_SIGN}
    tokens = parser.inline.parse(text, parser, env, [])
    return _pair_tags(sorted(_spans(tokens), key=lambda span: span.start))


def refuse_much_markup(text: str, line: int) -> None:
    """Refuses a paragraph with too much markup, since finding its spans takes quadratic time."""
    if len(text) > MAX_SIGNS and next(islice(_OPENER.finditer(text), MAX_SIGNS, None), None):
        problem = _(
            "a paragraph has more than the limit of {limit} markup symbols. Split it, or make it "
            "a code block.",
            limit=f"{MAX_SIGNS:,}",
        )
        raise MalformedError(line, problem)


@cache
def _parser(mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("zero", {"html": True})
    # Some renderers make a link of `javascript:` too, so it has to be seen as one.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    verbatim = f"{_VERBATIM}|{JSX_TAG}|{EXPRESSION}" if mdx else _VERBATIM
    rules: dict[str, Rule] = {
        "text": _words,
        "linkify": _atom(_matching(re.compile(verbatim, re.DOTALL))),
        "backticks": _atom(rules_inline.backtick),
        "strikethrough": _delimiters(rules_inline.strikethrough.tokenize),
        "emphasis": _delimiters(rules_inline.emphasis.tokenize),
        "link": _link(rules_inline.link),
        "image": _link(rules_inline.image),
        "autolink": _atom(rules_inline.autolink),
        "html_inline": _atom(rules_inline.html_inline),
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, rule)
    parser.inline.ruler.before("linkify", "titled_link", _titled_link)
    return parser.enable([*rules, "escape"]).disable("fragments_join")


def _words(state: StateInline, silent: bool) -> bool:
    if run := _RULED_LINE.match(state.src, state.pos, state.posMax):
        state.pos = run.end()
        return True
    stop = state.env["stop"].search(state.src, state.pos, state.posMax)
    start, state.pos = state.pos, stop.start() if stop else state.posMax
    return state.pos > start


def _matching(pattern: re.Pattern[str]) -> Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        if found := pattern.match(state.src, state.pos, state.posMax):
            state.pos = found.end()
        return bool(found)

    return rule


def _atom(skip: Rule) -> Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not skip(state, True):
            return False
        # The rule for code also skips a run of backticks that opens nothing.
        if not silent and (text := state.src[start : state.pos]).strip("`"):
            key = " ".join(text.split())
            code = key.strip("`").strip() if key.startswith("`") else ""
            _push(state, Span(start, state.pos, Role.ATOM, key, shown=code))
        return True

    return rule


def _delimiters(tokenize: Rule) -> Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        count = len(state.delimiters)
        if not tokenize(state, silent):
            return False
        state.push("text", "", 0)  # Words leave no token, and two runs must not look like one.
        end = state.pos
        for delimiter in reversed(state.delimiters[count:]):
            token = state.tokens[delimiter.token]
            token.meta["at"] = end = end - len(token.content)
        return True

    return rule


def _link(skip: Rule) -> Rule:
    def rule(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if not skip(state, True) and not _skip_loose_link(state, start):
            state.pos = start
            return False
        if not silent:
            bracket = state.src.index("[", start)
            first, last = bracket + 1, parseLinkLabel(state, bracket)
            target = state.src[last + 1 : state.pos]
            if not target.startswith("("):
                target = f"[{normalizeReference(target[1:-1] or state.src[first:last]).lower()}]"
            _push_pair(
                state, start, first, last, state.src[start:bracket] + " ".join(target.split())
            )
        return True

    return rule


def _skip_loose_link(state: StateInline, start: int) -> bool:
    bracket = start + state.src.startswith("!", start)
    if not state.src.startswith("[", bracket) or state.src.find("](", bracket) < 0:
        return False
    end = parseLinkLabel(state, bracket)
    if end < 0 or not (address := _LOOSE_ADDRESS.match(state.src, end + 1, state.posMax)):
        return False
    state.pos = address.end()
    return True


def _titled_link(state: StateInline, silent: bool) -> bool:
    if not (found := _TITLED_LINK.match(state.src, state.pos, state.posMax)):
        return False
    state.pos = found.end()
    if not silent:
        first, last = found.span(found.lastindex or 0)
        key = state.src[found.start() : first] + state.src[last : found.end()]
        _push_pair(state, found.start(), first, last, key)
    return True


def _push_pair(state: StateInline, start: int, first: int, last: int, key: str) -> None:
    """Records the pair that was just skipped, whose words run from `first` to `last`."""
    end, limit = state.pos, state.posMax
    if first == last:
        _push(state, Span(start, end, Role.ATOM, key))
        return
    state.push("span", "", 1).meta["span"] = Span(start, first, Role.OPEN, key)
    state.pos, state.posMax = first, last
    state.md.inline.tokenize(state)
    state.pos, state.posMax = end, limit
    state.push("span", "", -1).meta["span"] = Span(last, end, Role.CLOSE, key)


def _with_lasting_key(span: Span) -> Span:
    """Leaves out of the key what writing changes: fragments, ways up, and visible attributes."""
    if span.key.startswith(("`", "<code")):
        return span
    if span.key.startswith("%%"):
        return replace(span, key="%%")
    sign, target = ("!", span.key[1:]) if span.key.startswith("!(") else ("", span.key)
    opening = "]" if target.startswith("(") else ""
    key = LOCAL_LINK.sub(_lasting_address, opening + without_values(abridge(target)))
    return replace(span, key=sign + key.removeprefix(opening))


def _lasting_address(link: re.Match[str]) -> str:
    if link["heading"]:
        return f"[[{link['page']}#"
    address = re.sub(r"^(?:\.\./)+", "../", link["address"])
    return link["opening"] + address + (link["mark"] or "")


def _push(state: StateInline, span: Span) -> None:
    state.push("span", "", 0).meta["span"] = span


def _spans(tokens: list[Token]) -> Iterator[Span]:
    for token in tokens:
        if token.type == "span":
            yield _with_lasting_key(token.meta["span"])
        elif token.nesting:
            # Of the two signs of strong emphasis, the token is the inner one.
            start = token.meta["at"] - (token.type == "strong_open")
            role = Role.OPEN if token.nesting > 0 else Role.CLOSE
            yield Span(start, start + len(token.markup), role, token.tag, emphasis=True)


def _pair_tags(spans: list[Span]) -> list[Span]:
    """Makes pairs of the HTML tags that nest properly, among themselves and with the rest."""
    scopes: list[list[tuple[str, int]]] = [[]]
    for index, span in enumerate(spans):
        if span.role is Role.OPEN:
            scopes.append([])
        elif span.role is Role.CLOSE:
            scopes.pop()
        elif (tag := _TAG.fullmatch(span.key)) and not span.key.endswith(f"></{tag[2]}>"):
            name, unclosed = tag[2].lower(), scopes[-1]
            if name in _EMPHASIS_TAGS:
                spans[index] = replace(span, role=Role.STRAY, emphasis=True)
            if not tag[1]:
                if name not in ("br", "img"):
                    unclosed.append((name, index))
            elif unclosed and unclosed[-1][0] == name:
                opening = unclosed.pop()[1]
                key = _EMPHASIS_TAGS.get(name, spans[opening].key)
                spans[opening] = replace(spans[opening], role=Role.OPEN, key=key)
                spans[index] = replace(spans[index], role=Role.CLOSE, key=key)
    return spans
