"""markdown-it's block parser, taught the blocks that documentation tools add."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading, list_block, paragraph, table
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from diglot.core.base.limits import MAX_NESTING
from diglot.core.formats.markdown.directives import TARGET, directive
from diglot.core.formats.markdown.lines import line_at, line_start, push_label
from diglot.core.formats.markdown.spans import (
    EXPRESSION,
    JSX_TAG,
    TEMPLATE_CODE,
    TEMPLATE_TAG,
    References,
)

Rule = Callable[[StateBlock, int, int, bool], bool]

_NO_BLANK_LINE = r"(?:[^\n]|\n(?![ \t>]*\n))"
# The search for a block's end stops at the next of its kind, so unclosed ones cost little.
_VERBATIM = (
    r"\$\$[^$]{1,20000}+\$\$"
    rf"|\\\[[ \t]*\n(?:(?!\\\[\s){_NO_BLANK_LINE}){{1,4000}}?\\\]"
    r"|\\begin\{(?P<environment>[\w*]+)\}(?s:.){1,4000}?\\end\{(?P=environment)\}"
    rf"|{TEMPLATE_CODE}|(?P<template>{TEMPLATE_TAG})|\[TOC\]|--8<--.*"
    # VitePress includes a file with `<<<`.
    rf"|<<< *[@./~].*|{TARGET}"
    # Nuxt's components open and close with two colons, and Pandoc's with three.
    r"|(?P<component>::(?:[a-z][\w-]*+(?:\{.*\})?)?|:{3,}+ *[\w-]*+\{(?=.*=).*\})"
    # Docusaurus takes imports in `.md` too.
    r"""|import (?:(?:\w+|\* as \w+|(?:\w+, )?\{[^{}]*+\}) from )?["'][^"'\s]+["'];?"""
)
_MDX_VERBATIM = (
    r"<(?P<raw>pre|script|style)\b(?s:(?!<(?P=raw)).){1,20000}?</(?P=raw)>"
    r"|<!--(?s:(?!<!--).){0,20000}?-->"
    r"""|(?:import (?=[{*"']|\w+(?:,| from ))|export (?:const|default|function|let|\{))"""
    rf"{_NO_BLANK_LINE}*+|(?P<jsx>(?:(?:{JSX_TAG}|{EXPRESSION})[ \t]*)++)"
)
_ADMONITION = re.compile(
    r"""(?:(?:!!!|\?\?\?\+?) +[\w-]+(?: +[\w-]+)*+|===[!+]?(?= +"))(?: +"(?P<title>.*)")?[ \t]*$"""
)
_COLON_FENCE = re.compile(
    r":{3,} *(?:[\w-]+(?:\[(?P<label>.*)\]| +(?P<title>[^{\s](?:(?! \{[^{}]*+\}\s*$).)*+))?)?.*"
)
_SLASH_FENCE = re.compile(
    r"/{3,}+(?: *[\w-]++(?: *\| *(?P<title>.*))?(?:\n {4,}+[\w-]++:.*)*+)?[ \t]*$", re.MULTILINE
)
_CELL = re.compile(r"(?!$)((?:\\.|`[^`]*+`|[^|])*+)\|?")
_BARE_PIPE = re.compile(r"(?<!\\)\|")


def parse_blocks(text: str, *, mdx: bool) -> tuple[list[Token], References]:
    """Parses a text into block tokens and link references.

    Inline tokens are left unparsed. A `label` token is the title on a block's opening line.
    """
    parser, tokens = _parser(mdx), list[Token]()
    references: References = {}
    parser.block.parse(text, parser, {"references": references}, tokens)
    return tokens, references


@cache
def _parser(mdx: bool) -> MarkdownIt:
    # A list takes two levels. Past this depth the parser skips text, which the reader refuses.
    options = {"maxNesting": 2 * MAX_NESTING + 4, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable("table").use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    verbatim = f"{_VERBATIM}|{_MDX_VERBATIM}" if mdx else _VERBATIM
    rules = {
        "verbatim": _verbatim(re.compile(rf"(?:{verbatim})[ \t]*$", re.MULTILINE)),
        "admonition": _admonition,
        "directive": directive,
        "colon_fence": _colon_fence,
        "slash_fence": _slash_fence,
    }
    for name, rule in rules.items():
        parser.block.ruler.before("fence", name, rule, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    if mdx:
        parser.block.ruler.at("lheading", _ended_at_any_indent(lheading))
        parser.block.ruler.at("paragraph", _ended_at_any_indent(paragraph))
        parser.block.ruler.at("list", _list_at_any_indent, {"alt": ["paragraph", "blockquote"]})
        parser.disable(["code", "html_block"])
    return parser


def _list_at_any_indent(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    indent, state.listIndent = state.listIndent, -1
    is_list = list_block(state, first, limit, silent)
    state.listIndent = indent
    return is_list


def _ended_at_any_indent(read: Rule) -> Rule:
    """Lets a tag or a fence end a paragraph at any indent, since MDX has no indented code."""

    def rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
        openers = state.md.block.ruler.getRules("paragraph")
        last_line, parent = state.lineMax, state.parentType
        state.parentType = "paragraph"
        end = first + 1
        while end < limit and not state.isEmpty(end):
            if state.sCount[end] >= 0 and any(opens(state, end, limit, True) for opens in openers):
                if state.sCount[end] - state.blkIndent <= 3:
                    break  # The rule sees this one itself.
                state.lineMax = limit = end
            end += 1
        is_read = read(state, first, limit, silent)
        state.lineMax, state.parentType = last_line, parent
        return is_read

    return rule


def _table(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads a table. As in MkDocs, a pipe inside code parts no cells, if the row then fits."""
    count = len(state.tokens)
    if not table(state, first, limit, silent):
        return False
    inline = (token for token in state.tokens[count:] if token.type == "inline")
    for row, group in groupby(inline, lambda token: token.map[0] if token.map else first):
        if "`" in (line := line_at(state, row)):
            tokens, cells = list(group), _CELL.findall(line.removeprefix("|"))
            if len(cells) == len(tokens) and _BARE_PIPE.search("".join(cells)):
                for token, cell in zip(tokens, cells, strict=True):
                    token.meta["spelled"] = cell.strip()
                    token.content = cell.strip().replace(r"\|", "|")
    return True


def _verbatim(pattern: re.Pattern[str]) -> Rule:
    def rule(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
        found = pattern.match(state.src, line_start(state, first), state.eMarks[limit - 1])
        if found and not silent:
            state.line = first + found[0].count("\n") + 1
            token = state.push("verbatim", "", 0)
            token.map, token.content = [first, state.line], found[0]
            token.meta["is_tags"] = found.lastgroup in ("template", "component", "jsx")
        return bool(found)

    return rule


def _admonition(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads MkDocs's `!!! note "Title"` and `=== "Tab"`, whose content is indented."""
    found = _ADMONITION.match(state.src, line_start(state, first), state.eMarks[first])
    if not found or silent:
        return bool(found)
    state.push("admonition_open", "", 1).map = [first, first + 1]
    push_label(state, first, found["title"])
    indent, state.blkIndent = state.blkIndent, state.sCount[first] + 4
    state.line = first + 1
    state.md.block.tokenize(state, first + 1, limit)
    state.blkIndent = indent
    state.push("admonition_close", "", -1)
    return True


def _colon_fence(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads either line of `:::note Title` ... `:::`. What stands between them is ordinary text."""
    found = _COLON_FENCE.match(state.src, line_start(state, first), state.eMarks[first])
    if found and not silent:
        state.line = first + 1
        state.push("colon_fence", "", 0).map = [first, state.line]
        push_label(state, first, found["label"] or found["title"])
    return bool(found)


def _slash_fence(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Reads either line of MkDocs's `/// note | Title` ... `///`, and the first one's options."""
    found = _SLASH_FENCE.match(state.src, line_start(state, first), state.eMarks[limit - 1])
    if found and not silent:
        state.line = first + found[0].count("\n") + 1
        state.push("slash_fence", "", 0).map = [first, state.line]
        push_label(state, first, found["title"])
    return bool(found)
