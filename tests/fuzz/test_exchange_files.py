"""Any XLIFF, TMX or TBX file gives a result or a DiglotError."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from diglot.core.base.errors import DiglotError
from diglot.core.domain.document import Segment, Translation
from diglot.core.exchange.alignment.by_source import align_by_source
from diglot.core.formats.exports import ExportedLine, read_entries, to_tmx, to_xliff
from diglot.core.glossary.tbx import read_tbx
from diglot.core.text.languages import resolve_language
from diglot.core.text.markup import Syntax
from support.fuzzing import damaged, elements, soup

PAIR = resolve_language("en"), resolve_language("zh-CN")
TAGS = ["en", "EN_us", "zh", "zh-CN", "zh-Hant", "", "x-a", "zh-", "i-klingon", "中", "en-US-01"]
LANGUAGES = [f'xml:lang="{tag}"' for tag in [*TAGS, *["en", "zh"] * 5]]
ATTRIBUTES = [
    *(
        'id="1"',
        'id="²"',
        'mid="1"',
        'mid="2"',
        'mtype="seg"',
        'mtype="x-sdl-deleted"',
        'hex="D800"',
    ),
    *('hex="zz"', 'order="2"', 'order="-1"', 'state="final"', 'state="needs-translation"'),
    *('translate="no"', 'dataRef="1"', 'ctype="lb"', 'xml:space="preserve"', 'from="diglot-drop"'),
]
words = st.sampled_from(["Go.", "走。", "", " ", "\n  ", "<!-- a -->", "<?a b?>", "obsolete"])
inline = st.recursive(
    words,
    lambda inner: elements(["g", "mrk", "ph", "bpt", "pc", "cp", "hi"], ATTRIBUTES, inner),
    max_leaves=3,
)


def exchange_files():
    sides = elements(["source", "target", "seg-source", "note"], ATTRIBUTES, inline)
    parts = sides | elements(["segment", "ignorable"], ATTRIBUTES, sides)
    units = elements(["trans-unit", "unit"], ATTRIBUTES, parts)
    files = elements(["file"], [f'target-language="{tag}"' for tag in TAGS], units)
    variants = elements(["tuv"], LANGUAGES, elements(["seg", "prop"], ATTRIBUTES, inline))
    memory = elements(["tu", "header"], ATTRIBUTES, variants)
    return files.map("<xliff>{}</xliff>".format) | memory.map("<tmx>{}</tmx>".format)


@given(damaged(exchange_files()))
def test_xliff_and_tmx(data):
    with suppress(DiglotError):
        entries = read_entries(data, *PAIR)
        for pair in align_by_source([Segment(1, "Go.")], entries).pairs:
            assert pair.translation.drop or pair.translation.text.strip()


@given(soup("<b>", "&", "]]>", "\n  "), st.sampled_from([to_xliff, to_tmx]))
def test_what_is_exported_comes_back(text, write):
    text = "".join(c for c in f"a{text}z" if c.isprintable() or c in "\n\t")
    units = [ExportedLine(Segment(1, "Go."), Translation(text))]
    exported = write(units, Syntax(), *PAIR, text, "diglot-0123456789abcdef")
    [entry] = read_entries(exported.encode(), *PAIR)
    assert entry.target.text == text


def term_bases():
    facts = elements(["term", "term", "termNote", "descrip"], ['type="status"'], inline)
    sections = elements(["langSet", "langSec"], LANGUAGES, elements(["tig"], ['id="1"'], facts))
    return elements(["termEntry"], ['id="1"'], sections).map("<martif>{}</martif>".format)


@given(damaged(term_bases()))
def test_tbx(data):
    with suppress(DiglotError):
        terms = list(read_tbx(data, *PAIR))
        assert terms
        assert all(term.source and term.target not in ("", *term.forbidden) for term in terms)
